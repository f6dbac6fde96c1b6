plain_test_sources = files('plain.c')

test(
  'io',
  executable(
    'test-io',
    files('encoding.c', 'file.c', 'json_writer.c', 'number.c', 'suite.c'),
    plain_test_sources,
    dependencies: test_dep,
  ),
  suite: 'plain',
)
