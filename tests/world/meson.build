test(
  'world',
  executable(
    'test-world',
    files(
      'cameras.c',
      'lights.c',
      'names.c',
      'objects.c',
      'rays.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
