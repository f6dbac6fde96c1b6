scenes_bench = executable(
  'bench-scenes',
  files('chain.c', 'cubes.c', 'flat.c', 'labels.c', 'main.c', 'plain_cubes.c', 'queries.c'),
  files('spheres.c', '../crowd/crowd.c'),
  dependencies: bench_dep,
)
benchmark('scenes', scenes_bench, env: null_driver)
benchmark('scenes-check', scenes_bench, args: '--check')
