app_tests = files(
  'controllers.c',
  'environment.c',
  'extension.c',
  'input.c',
  'lifecycle.c',
  'main.c',
  'messages.c',
  'png.c',
  'reload.c',
)
test(
  'app',
  executable('test-app', app_tests, dependencies: test_dep),
  env: {'CK_FORK': 'yes'}, # these change the environment, and exit
  suite: 'gl',
  timeout: 300,
)

subdir('window')
