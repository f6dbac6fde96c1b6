# Enters every example's folder; doc/building.md tells how to add one. Its meson.build passes
# `example_settings` to executable() and assigns the result to `example`.
catalog = files('catalog.py')

example_settings = {}
if not is_web # where the page brings the assets
  # Runs at every build, since nothing tells Meson of a new shader or image. It writes its output
  # only when something has changed.
  example_assets = custom_target(
    'example-assets',
    output: 'assets.stamp',
    command: [python, catalog, 'place', '@OUTPUT@'],
    build_always_stale: true,
    build_by_default: true,
  )
  example_settings = {'link_depends': example_assets}
endif

foreach folder : run_command(python, catalog, 'list', check: true).stdout().split()
  # An example that this configuration cannot build assigns nothing.
  example = dependency('', required: false)
  subdir(folder)
  if example.found()
    examples += {meson.current_source_dir() / folder: example}
  endif
endforeach
