sources += files(
  'body.c',
  'bvh.c',
  'index.c',
  'morton.c',
  'names.c',
  'overlap.c',
  'pick.c',
  'triangle.c',
)
