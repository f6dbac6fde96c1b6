sources += files(
  'build.c',
  'program.c',
  'reflection.c',
  'variant.c',
)
