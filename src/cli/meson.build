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
  'grade.c',
  'new.c',
  'python.c',
  'reflect.c',
  'stage_files.c',
  'view.c',
  'view_animation.c',
  'view_scene.c',
  'view_watch.c',
  'web.c',
)
cli_sources += starter_files

# Where `tukor web` and `tukor grade` find Tukor's source and libraries. The paths are relative, so
# that an install can be moved.
installed_source = get_option('datadir') / 'tukor' / 'source'
install_paths = configuration_data()
foreach name, folder : {'SOURCE': installed_source, 'LIBRARIES': get_option('libdir')}
  from_command = run_command(
    python,
    '-c',
    'import os, sys; print(os.path.relpath(*sys.argv[1:]).replace(os.sep, "/"))',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  install_paths.set_quoted('TUKOR_INSTALLED_' + name, from_command.stdout().strip())
endforeach
configure_file(output: 'install_paths.h', configuration: install_paths)
foreach name, script : {'grade': 'grade/grade.py', 'web': 'web/build.py'}
  configure_file(
    input: 'uninstalled.py.in',
    output: name + '_uninstalled.py',
    configuration: {'SCRIPT': meson.project_source_root() / 'src/tools' / script},
  )
endforeach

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
