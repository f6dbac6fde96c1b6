subdir('external')

# Each folder adds to these. A folder uses only those before it.
sources = []
private_includes = [public_includes, include_directories('.')]
private_arguments = []
public_dependencies = [cglm_dep]
private_dependencies = [math_dep, stb_dep, jsmn_dep, uthash_dep]

subdir('base')
subdir('uniform')
subdir('glsl')
subdir('asset')
subdir('gpu')
subdir('scene')
subdir('render')
subdir('app')
subdir('effects')

tukor = library(
  'tukor',
  sources,
  c_args: private_arguments + ['-DTKR_BUILDING'],
  include_directories: private_includes,
  dependencies: public_dependencies + private_dependencies,
  gnu_symbol_visibility: 'hidden',
)

tukor_dep = declare_dependency(
  link_with: tukor,
  include_directories: public_includes,
  dependencies: public_dependencies + [math_dep],
)

# The same objects with their hidden symbols in reach, for tests of the inner layers.
tukor_internal_dep = declare_dependency(
  link_with: static_library('tukor-internal', objects: tukor.extract_all_objects(recursive: true)),
  compile_args: private_arguments,
  include_directories: private_includes,
  dependencies: public_dependencies + private_dependencies,
)

subdir('inspect')
subdir('cli')
