test(
  'gpu',
  executable(
    'test-gpu',
    files(
      'attributes.c',
      'files.c',
      'geometry.c',
      'harness.c',
      'memory.c',
      'passes.c',
      'programs.c',
      'shapes.c',
      'stages.c',
      'targets.c',
      'textures.c',
      'timer.c',
      'variants.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 120,
)
