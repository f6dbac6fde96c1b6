characters = executable(
  'bench-characters',
  files('by_hand.c', 'character.c', 'main.c', 'with_tukor.c'),
  dependencies: bench_dep,
)
benchmark('characters', characters, env: null_driver + {'OMP_NUM_THREADS': '1'}, timeout: 300)
benchmark('characters-threads', characters, env: null_driver, timeout: 300)
