test(
  'resources',
  executable(
    'test-resources',
    files(
      'attributes.c',
      'files.c',
      'geometry.c',
      'harness.c',
      'memory.c',
      'passes.c',
      'shapes.c',
      'targets.c',
      'textures.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
)
