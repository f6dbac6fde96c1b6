text_tests = files(
  'includes.c',
  'limits.c',
  'loading.c',
  'obstacles.c',
  'pair.c',
  'position.c',
  'reports.c',
  'robustness.c',
  'text.c',
  'tokens.c',
  'uniforms.c',
)
test('glsl', executable('test-glsl', text_tests, dependencies: test_dep), suite: 'plain')

driver_tests = files('driver.c', 'instancing.c', 'mistakes.c', 'pair.c')
test('glsl-driver', executable('test-glsl-driver', driver_tests, dependencies: test_dep), suite: 'gl')
