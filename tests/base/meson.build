test(
  'base',
  executable(
    'test-base',
    files(
      'array.c',
      'call.c',
      'compiler.c',
      'encoding.c',
      'file.c',
      'json_writer.c',
      'memory.c',
      'message.c',
      'number.c',
      'resource.c',
      'suite.c',
      'text.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'plain',
)
