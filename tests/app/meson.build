app_tests = files(
  'chase.c',
  'clock.c',
  'controllers.c',
  'devices.c',
  'environment.c',
  'extension.c',
  'input.c',
  'lifecycle.c',
  'main.c',
  'messages.c',
  'png.c',
  'reload.c',
  'replay.c',
  'voices.c',
)
test(
  'app',
  executable('test-app', app_tests, dependencies: test_dep),
  env: {
    'CK_FORK': 'yes', # these change the environment, and exit
    'KEPT_SCRIPT': meson.project_source_root() / 'tests/fuzz/corpus/script/version_1.txt',
  },
  suite: 'gl',
  timeout: 300,
)

# The loopback device is an extension of OpenAL Soft.
if openal_dep.found() and cc.has_function('alcRenderSamplesSOFT', dependencies: openal_dep)
  test(
    'mixing',
    executable('test-mixing', 'mixing.c', dependencies: test_dep),
    env: {'CK_FORK': 'yes', 'ALSOFT_DRIVERS': 'null'}, # OpenAL reads its settings only once
    suite: 'gl',
  )
endif

subdir('window')
