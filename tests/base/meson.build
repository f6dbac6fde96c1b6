test(
  'base',
  executable(
    'test-base',
    files('array.c', 'call.c', 'memory.c', 'message.c', 'resource.c', 'suite.c', 'text.c'),
    dependencies: test_dep,
  ),
  suite: 'plain',
)
