test(
  'spatial',
  executable(
    'test-spatial',
    files(
      'cursor.c',
      'index.c',
      'picking.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
