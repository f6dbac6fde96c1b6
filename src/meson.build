# Each folder adds to these. A folder uses only those before it.
sources = []
private_includes = [public_includes, include_directories('.')]
private_arguments = []
public_dependencies = [cglm_dep]
private_dependencies = [math_dep, stb_dep, jsmn_dep, uthash_dep]

subdir('base')
subdir('math')
subdir('uniform')
subdir('glsl')
subdir('asset')
subdir('gpu')
subdir('world')
subdir('provider')
subdir('spatial')
subdir('components')
subdir('animation')
subdir('render')
subdir('content')
subdir('app')
subdir('effects')

# Marks the exports of a DLL. A static library would pass them on to every program that links it.
static_arguments = get_option('default_library') == 'static' ? ['-DTKR_STATIC'] : []
export_arguments = static_arguments == [] ? ['-DTKR_BUILDING'] : static_arguments

if get_option('assertions')
  private_arguments += '-DTUKOR_ASSERTS'
endif

# Hidden visibility does not reach the names that the linker and static libraries bring.
export_link_arguments = []
if host_machine.system() == 'linux'
  export_map = meson.current_source_dir() / 'tools/package/exports.map'
  export_link_arguments += '-Wl,--version-script=' + export_map
endif

# The first number is the soname. It goes up whenever a public struct grows.
library_version = '1.0.0'

# Emscripten takes a header for C++.
precompiled = cc.get_argument_syntax() == 'gcc' and not is_web ? ['math/precompiled.h'] : []

tukor = library(
  'tukor',
  sources,
  c_pch: precompiled,
  c_args: private_arguments + export_arguments,
  link_args: export_link_arguments,
  include_directories: private_includes,
  dependencies: public_dependencies + private_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: library_version,
  install: true,
)

tukor_dep = declare_dependency(
  link_with: tukor,
  compile_args: static_arguments,
  include_directories: public_includes,
  dependencies: public_dependencies + [math_dep],
)

# The very objects of the library, with their hidden symbols in reach.
tukor_objects_dep = declare_dependency(
  link_with: static_library(
    'tukor-objects',
    objects: tukor.extract_all_objects(recursive: false),
    build_by_default: false,
  ),
  compile_args: private_arguments,
  include_directories: private_includes,
  dependencies: public_dependencies + private_dependencies,
)

# What the tests link must have its assertions on, so as a rule it is compiled once more. Tests
# spend nearly all their time in the driver, and optimising that copy would cost more than it saves.
tukor_internal_dep = tukor_objects_dep
if not get_option('assertions')
  internal_arguments = private_arguments + ['-DTUKOR_ASSERTS']
  internal_arguments += get_option('fuzz') ? [] : cc.get_supported_arguments('-O0')
  tukor_internal_dep = declare_dependency(
    link_with: static_library(
      'tukor-internal',
      sources,
      c_pch: precompiled,
      c_args: internal_arguments,
      include_directories: private_includes,
      dependencies: public_dependencies + private_dependencies,
      build_by_default: false,
    ),
    compile_args: internal_arguments,
    include_directories: private_includes,
    dependencies: public_dependencies + private_dependencies,
  )
endif

tukor_inspect_dep = dependency('', required: false) # until the inspector sets it
if imgui_dep.found()
  subdir('inspect')
endif
if cli_option.allowed()
  subdir('cli')
endif

subdir('tools/package')
subdir('tools/web')
