sources += files('../simplify.c', 'cluster.c', 'weld.c')

# It has no pkg-config file, and CMake may not be there to read its own.
meshoptimizer_dep = cc.find_library(
  'meshoptimizer',
  has_headers: 'meshoptimizer.h',
  required: get_option('meshoptimizer').disable_auto_if(is_web),
)
if meshoptimizer_dep.found()
  # From 0.18 on, meshopt_simplify takes options.
  if cc.get_define('MESHOPTIMIZER_VERSION', prefix: '#include <meshoptimizer.h>').to_int() >= 180
    sources += files('collapse.c')
    private_arguments += '-DTUKOR_HAS_MESHOPTIMIZER'
    private_dependencies += meshoptimizer_dep
  elif get_option('meshoptimizer').enabled()
    error('meshoptimizer is older than 0.18.')
  endif
endif
