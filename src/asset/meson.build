sources += files(
  'image.c',
  'image/container.c',
  'image/netpbm.c',
  'image/stb.c',
  'model.c',
  'model/build.c',
  'model/files.c',
  'model/json_model.c',
  'model/maps.c',
  'model/mesh.c',
  'model/mtl.c',
  'model/names.c',
  'model/normals.c',
  'model/obj_build.c',
  'model/obj_parse.c',
  'model/polygon.c',
  'model/statement.c',
  'signature.c',
  'simplify.c',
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

if meshoptimizer_dep.found()
  private_arguments += '-DTUKOR_HAS_MESHOPTIMIZER'
  private_dependencies += meshoptimizer_dep
endif
