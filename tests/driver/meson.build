# A mock driver. CI runs the suite `gl` on it; here a test shows that it hides something.
if host_machine.system() != 'linux' or not egl_dep.found() or is_instrumented
  subdir_done()
endif

terse_driver = shared_module(
  'terse-driver',
  'terse.c',
  dependencies: [egl_dep, cc.find_library('dl', required: false)],
)
test(
  'terse driver',
  executable('test-terse', 'hidden.c', dependencies: test_dep),
  env: {'LD_PRELOAD': terse_driver.full_path()},
  depends: terse_driver,
  suite: 'gl',
)
