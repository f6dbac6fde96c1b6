project(
  'tukor',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

fs = import('fs')
python = find_program('python3')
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

if get_option('fuzz')
  if not cc.has_argument('-fsanitize=fuzzer-no-link')
    error('-Dfuzz=true needs clang: set CC=clang, and set up a new build folder.')
  endif
  add_project_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
endif

public_includes = include_directories('include')

subdir('shaders')
subdir('src')
subdir('examples')
subdir('tests')
