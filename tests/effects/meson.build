test(
  'effects',
  executable(
    'test-effects',
    files(
      'bake.c',
      'harness.c',
      'lifetime.c',
      'memory.c',
      'overdraw.c',
      'overlays.c',
      'particle_output.c',
      'particles.c',
      'plants.c',
      'post.c',
      'shadows.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 120,
)
