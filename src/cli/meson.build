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
    '--header=cli/command.h',
    '--struct=starter_file',
    '--table=starter_files',
    '@OUTPUT@',
    '@INPUT@',
  ],
)

cli_sources = files(
  'assign.c',
  'command.c',
  'compare.c',
  'new.c',
  'reflect.c',
  'stage_files.c',
  'view.c',
  'view_watch.c',
)
cli_sources += starter_files

# The command calls base/, which the shared library hides and whose state must exist only once. So
# it is linked from the objects of the libraries, and needs neither of them to run.
cli_objects = [tukor.extract_all_objects(recursive: false)]
cli_dependencies = public_dependencies + private_dependencies
if tukor_inspect_dep.found()
  cli_objects += tukor_inspect.extract_all_objects(recursive: false)
  cli_dependencies += inspect_dependencies
endif

tukor_command = executable(
  'tukor',
  'main.c',
  cli_sources,
  objects: cli_objects,
  c_args: tukor_inspect_dep.found() ? ['-DTUKOR_HAS_INSPECTOR'] : [],
  include_directories: private_includes,
  dependencies: cli_dependencies,
  install: true,
)
