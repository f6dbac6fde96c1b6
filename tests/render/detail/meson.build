test(
  'detail',
  executable(
    'test-detail',
    files('levels.c', 'memory.c', 'proxies.c', 'proxy_changes.c', 'simplify.c', 'suite.c'),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 120,
)
