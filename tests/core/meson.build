test(
  'core',
  executable(
    'test-core',
    files(
      'blocks.c',
      'cameras.c',
      'destroying.c',
      'drawing.c',
      'lifetime.c',
      'messages.c',
      'model.c',
      'objects.c',
      'programs.c',
      'shader_cases.c',
      'suite.c',
      'tree.c',
      'values.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 120,
)
