sources += files(
  'build.c',
  'expression.c',
  'memory.c',
  'program.c',
  'reflection.c',
  'variant.c',
)
