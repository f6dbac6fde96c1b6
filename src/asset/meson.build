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

# It has no pkg-config file, and CMake may not be there to read its own.
meshoptimizer_dep = cc.find_library(
  'meshoptimizer',
  has_headers: 'meshoptimizer.h',
  required: get_option('meshoptimizer').disable_auto_if(is_web),
)
if meshoptimizer_dep.found()
  # From 0.18 on, meshopt_simplify takes options.
  if cc.get_define('MESHOPTIMIZER_VERSION', prefix: '#include <meshoptimizer.h>').to_int() >= 180
    private_arguments += '-DTUKOR_HAS_MESHOPTIMIZER'
    private_dependencies += meshoptimizer_dep
  elif get_option('meshoptimizer').enabled()
    error('meshoptimizer is older than 0.18.')
  endif
endif
