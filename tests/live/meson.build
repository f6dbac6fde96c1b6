test(
  'live',
  executable(
    'test-live',
    files('damaged.c', 'material.c', 'messages.c', 'reload.c', 'stage.c'),
    plain_test_sources,
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 300,
)
