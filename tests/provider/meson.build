test(
  'provider',
  executable(
    'test-provider',
    files(
      'destroying.c',
      'lifetime.c',
      'random_trees.c',
      'suite.c',
      'tree.c',
      'values.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
