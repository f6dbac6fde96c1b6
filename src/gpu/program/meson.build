sources += files(
  'build.c',
  'expression.c',
  'program.c',
  'reflection.c',
  'variant.c',
)
