systems_sources = files(
  'bindings.c',
  'components.c',
  'index.c',
  'memory.c',
  'names.c',
  'parallel.c',
  'picking.c',
  'scatter.c',
  'suite.c',
  'systems.c',
)
if has_cpp
  systems_sources += files('cpp.cpp')
endif

test(
  'systems',
  executable(
    'test-systems',
    systems_sources,
    c_args: has_cpp ? ['-DHAS_CPP'] : [],
    dependencies: test_dep,
  ),
  # More threads than most machines have cores, so that they interleave in many ways.
  env: {'OMP_NUM_THREADS': '5', 'OMP_WAIT_POLICY': 'passive'},
  suite: 'gl',
  timeout: 120,
)
