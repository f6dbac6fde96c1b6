test(
  'spatial',
  executable(
    'test-spatial',
    files(
      'casts.c',
      'colliders.c',
      'contacts.c',
      'cursor.c',
      'hull.c',
      'index.c',
      'moves.c',
      'picking.c',
      'suite.c',
      'triggers.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
