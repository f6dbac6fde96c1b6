if not tukor_inspect_dep.found()
  subdir_done()
endif

# The inspector's own objects, so that the tests can ask where its widgets are.
inspect_internal = static_library(
  'inspect-internal',
  objects: tukor_inspect.extract_all_objects(recursive: true),
  build_by_default: false,
)
inspect_test_dep = declare_dependency(
  link_with: inspect_internal,
  sources: files('rig.c'),
  dependencies: inspect_dependencies,
)

test(
  'inspector',
  executable(
    'test-inspector',
    files('animation.c', 'editing.c', 'panels.c', 'widgets.c'),
    dependencies: [inspect_test_dep, test_dep],
    link_language: 'cpp',
  ),
  suite: 'gl',
  timeout: 300,
)

if is_variable('desktop_dep')
  window_test = executable(
    'test-inspector-window',
    'window.c',
    dependencies: [inspect_test_dep, desktop_dep],
    link_language: 'cpp',
  )
  test(
    'inspector in a window',
    xvfb_run,
    args: [on_own_server, window_test],
    env: x11_only,
    suite: 'window',
    timeout: 300,
  )
endif
