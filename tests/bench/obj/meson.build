if assimp_dep.found()
  benchmark('obj', executable('bench-obj', 'main.c', dependencies: tukor_internal_dep))
endif
