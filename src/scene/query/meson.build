sources += files(
  'arrange.c',
  'body.c',
  'bvh.c',
  'extent.c',
  'index.c',
  'morton.c',
  'names.c',
  'overlap.c',
  'pick.c',
  'triangle.c',
)
