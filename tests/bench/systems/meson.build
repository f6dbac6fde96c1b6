systems_bench = executable(
  'bench-systems',
  files('main.c', 'queries.c', 'sweeps.c'),
  dependencies: bench_dep,
)
benchmark('systems', systems_bench, args: 'systems', env: null_driver)
benchmark('queries', systems_bench, args: 'queries', env: null_driver)
