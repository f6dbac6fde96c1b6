component_tests = files(
  'bindings.c',
  'components.c',
  'fields.c',
  'memory.c',
  'parallel.c',
  'suite.c',
  'systems.c',
)
if has_cpp
  component_tests += files('cpp.cpp')
endif

test(
  'components',
  executable(
    'test-components',
    component_tests,
    c_args: has_cpp ? ['-DHAS_CPP'] : [],
    dependencies: test_dep,
  ),
  # More threads than most machines have cores, so that they interleave in many ways.
  env: {'OMP_NUM_THREADS': '5', 'OMP_WAIT_POLICY': 'passive'},
  suite: 'gl',
  timeout: 120,
)
