if tukor_inspect_dep.found()
  live_bench = executable('bench-live', 'main.c', dependencies: [bench_dep, tukor_inspect_dep])
  benchmark('live', live_bench, args: 'cost', env: null_driver, timeout: 120)
  benchmark('live-delay', live_bench, args: 'delay', timeout: 120)
endif
