crowd = executable(
  'bench-crowd',
  files('by_hand.c', 'crowd.c', 'main.c', 'with_tukor.c'),
  dependencies: bench_dep,
)
benchmark('crowd', crowd, args: 'cpu', env: null_driver)
benchmark('crowd-instanced', crowd, args: 'instanced', env: null_driver)
benchmark('crowd-pixels', crowd, args: 'pixels')
benchmark('million', crowd, args: 'million', env: null_driver)
