test(
  'uniform',
  executable(
    'test-uniform',
    files(
      'blocks.c',
      'defaults.c',
      'messages.c',
      'shader_cases.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
