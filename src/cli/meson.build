starter_files = custom_target(
  'starter-files',
  input: files(
    'starter/README.md',
    'starter/lit.frag',
    'starter/main.c',
    'starter/meson.build.in',
    'starter/trafo.vert',
  ),
  output: 'starter_files.c',
  command: [
    embed,
    '--header=cli/starter.h',
    '--struct=starter_file',
    '--table=starter_files',
    '@OUTPUT@',
    '@INPUT@',
  ],
)

cli_dependencies = [tukor_dep, tukor_inspect_dep]
if host_machine.system() == 'windows'
  cli_dependencies += cc.find_library('shell32')
endif

tukor_command = executable(
  'tukor',
  files(
    'arguments.c',
    'assign.c',
    'compare.c',
    'convention.c',
    'main.c',
    'new.c',
    'platform.c',
    'reflect.c',
    'view.c',
  ),
  starter_files,
  c_args: tukor_inspect_dep.found() ? ['-DTUKOR_HAS_INSPECTOR'] : [],
  include_directories: include_directories('..'),
  dependencies: cli_dependencies,
  install: true,
  install_rpath: get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir'),
)
