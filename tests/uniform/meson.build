test(
  'uniform',
  executable(
    'test-uniform',
    files(
      'blocks.c',
      'defaults.c',
      'dialects.c',
      'messages.c',
      'mistakes.c',
      'shader_cases.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
