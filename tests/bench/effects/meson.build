benchmark('effects', executable('bench-effects', 'main.c', dependencies: bench_dep), env: null_driver)
