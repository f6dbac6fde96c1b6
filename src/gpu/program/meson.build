sources += files(
  'build.c',
  'executable.c',
  'listing.c',
  'program.c',
  'recipe.c',
  'reflection.c',
  'variant.c',
)
