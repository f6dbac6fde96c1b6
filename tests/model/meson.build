test(
  'model',
  executable(
    'test-model',
    files('lifetime.c', 'options.c', 'pictures.c', 'suite.c'),
    dependencies: test_dep,
  ),
  suite: 'gl',
)
