sources += files(
  'build.c',
  'expression.c',
  'memory.c',
  'posed.c',
  'program.c',
  'reflection.c',
  'variant.c',
)
