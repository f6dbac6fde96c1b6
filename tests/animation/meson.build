test(
  'animation',
  executable(
    'test-animation',
    files(
      'drawing.c',
      'files.c',
      'joints.c',
      'lifetime.c',
      'limb.c',
      'playing.c',
      'shaders.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
