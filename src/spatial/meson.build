sources += files(
  'arrange.c',
  'body.c',
  'bvh.c',
  'extent.c',
  'index.c',
  'overlap.c',
  'pick.c',
)
