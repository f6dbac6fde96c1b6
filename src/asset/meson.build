sources += files(
  'image.c',
  'image/container.c',
  'image/netpbm.c',
  'image/orientation.c',
  'image/stb.c',
  'model.c',
  'model/affine.c',
  'model/build.c',
  'model/inputs.c',
  'model/json_model.c',
  'model/maps.c',
  'model/mesh.c',
  'model/mtl.c',
  'model/names.c',
  'model/normals.c',
  'model/obj_build.c',
  'model/obj_load.c',
  'model/obj_parse.c',
  'model/polygon.c',
  'model/search.c',
  'model/statement.c',
  'model/tangents.c',
  'signature.c',
)

assimp_dep = dependency(
  'assimp',
  version: '>= 5.1',
  include_type: 'system',
  required: get_option('assimp'),
)
if assimp_dep.found()
  sources += files(
    'model/assimp/import.c',
    'model/assimp/materials.c',
    'model/assimp/shapes.c',
    'model/assimp/validate.c',
    'model/assimp/validate_collada.c',
    'model/assimp/validate_fbx.c',
    'model/assimp/validate_ply.c',
  )
  private_arguments += '-DTUKOR_HAS_ASSIMP'
  private_dependencies += assimp_dep
endif

subdir('simplify')
