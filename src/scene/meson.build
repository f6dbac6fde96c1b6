sources += files(
  'camera.c',
  'camera_matrices.c',
  'get.c',
  'holder.c',
  'lifetime.c',
  'listing.c',
  'lod.c',
  'material.c',
  'member.c',
  'mesh.c',
  'rotation.c',
  'scene.c',
  'set.c',
  'simplify.c',
  'struct_names.c',
  'tree.c',
)

subdir('object')
subdir('light')
subdir('query')
subdir('scatter')
subdir('components')
subdir('material_file')
subdir('model')
