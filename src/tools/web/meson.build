if is_web and not meson.is_subproject()
  executable(
    'check-file',
    '../../app/web/check_file.c',
    include_directories: private_includes,
    dependencies: tukor_dep,
    link_args: [
      '--no-entry',
      '-O1', # optimising would take longer than all that it saves
      '-sENVIRONMENT=node',
      '-sASYNCIFY=0',
      '-sEXIT_RUNTIME=0',
      '-sEXPORTED_RUNTIME_METHODS=FS,ccall',
    ],
    build_by_default: false,
  )
endif

# `tukor web` builds the library again, for the browser, so its source is installed with the command.
if cli_option.allowed()
  root = meson.project_source_root()
  install_data(root / 'meson.build', root / 'meson_options.txt', install_dir: installed_source)
  foreach folder : ['include', 'shaders', 'src', 'subprojects']
    install_subdir(
      root / folder,
      exclude_directories: ['tools/web/__pycache__', 'packagecache'],
      install_dir: installed_source,
    )
  endforeach
endif
