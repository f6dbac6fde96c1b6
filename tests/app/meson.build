app_tests = files('environment.c', 'extension.c', 'input.c', 'lifecycle.c', 'main.c', 'png.c')
test(
  'app',
  executable('test-app', app_tests, dependencies: test_dep),
  env: {'CK_FORK': 'yes'}, # these change the environment, and exit
  suite: 'gl',
  timeout: 120,
)

subdir('window')
