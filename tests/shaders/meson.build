test(
  'shaders',
  executable(
    'test-shaders',
    files(
      'lighting.c',
      'suite.c',
      'unlit.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
