if assimp_dep.found()
  bench_obj = executable(
    'bench-obj',
    'main.c',
    include_directories: include_directories('../..'),
    dependencies: tukor_objects_dep,
  )
  benchmark('obj', bench_obj)
  benchmark('glb', bench_obj, args: 'glb')
endif
