project(
  'tukor',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'cpp_std=c++11', 'warning_level=3', 'buildtype=debugoptimized'],
)

fs = import('fs')
pkgconfig = import('pkgconfig')
python = find_program('python3', native: true)
cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wconversion',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)
if cc.get_id() in ['clang', 'clang-cl', 'emscripten']
  # cglm 0.8's own GLMS_VEC4_ONE and its kin raise this. gcc still checks our initialisers.
  add_project_arguments('-Wno-missing-braces', language: ['c', 'cpp'])
endif
if host_machine.system() == 'windows'
  # MinGW's isfinite and isnan raise this for every double.
  add_project_arguments(cc.get_supported_arguments('-Wno-float-conversion'), language: 'c')
endif

if cc.get_argument_syntax() == 'msvc'
  # Source files are UTF-8, and the C library's standard functions are wanted as they are.
  msvc_arguments = ['/utf-8', '-D_CRT_SECURE_NO_WARNINGS', '-D_CRT_NONSTDC_NO_WARNINGS']
  add_project_arguments(msvc_arguments, language: ['c', 'cpp'])
  if cc.get_id() == 'msvc'
    add_project_arguments('/experimental:c11atomics', language: 'c')
  else
    # Every enum is signed there. The other compilers check these conversions.
    add_project_arguments('-Wno-sign-conversion', '-Wno-sign-compare', language: 'c')
  endif
endif

if get_option('fuzz')
  if not cc.has_argument('-fsanitize=fuzzer-no-link')
    error('-Dfuzz=true needs clang: set CC=clang, and set up a new build folder.')
  endif
  add_project_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
endif

is_web = host_machine.system() == 'emscripten'
is_windows = host_machine.system() == 'windows'

# A project that has Tukor as a subproject gets the libraries alone, unless it asks for more.
examples_option = get_option('examples').disable_auto_if(meson.is_subproject())
cli_option = get_option('cli').disable_auto_if(meson.is_subproject() or is_web)
inspector_option = get_option('inspector').disable_auto_if(is_web)
tests_option = get_option('tests').disable_auto_if(
  meson.is_subproject() or meson.is_cross_build() or is_windows,
)
draco_option = get_option('draco').disable_auto_if(is_web)

# Only the inspector, Draco and the tests of the C++ header need a C++ compiler.
has_cpp = false
if inspector_option.allowed() or draco_option.allowed() or tests_option.allowed()
  has_cpp = add_languages('cpp', native: false, required: inspector_option.enabled())
endif

subdir('include')
subdir('src/tools')
subdir('shaders')
subdir('src')

examples = {}
if examples_option.allowed()
  subdir('examples')
endif

if is_windows and not meson.is_subproject()
  subdir('tests/windows')
endif
if dependency('check', required: tests_option).found()
  subdir('tests')
  # Their scripts run programs and the compiler by hand.
  if not (meson.is_cross_build() or is_windows)
    subdir('tests/examples')
    subdir('tests/package')
  endif
endif
