sources += files(
  'arrange.c',
  'bvh.c',
  'extent.c',
  'index.c',
  'meshes.c',
  'overlap.c',
  'pick.c',
  'scene_index.c',
)
