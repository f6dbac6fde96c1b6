if is_variable('city_sources') # the example's own
  city_folder = meson.project_source_root() / 'examples' / 'city'
  bench_city = executable(
    'bench-city',
    files('main.c', 'plain.c'),
    city_sources,
    include_directories: include_directories('../../../examples'),
    dependencies: bench_dep,
  )
  benchmark('city', bench_city, args: 'cpu', env: null_driver, workdir: city_folder)
  benchmark('city-pixels', bench_city, args: 'pixels', workdir: city_folder)
  benchmark('city-start', bench_city, args: 'start', workdir: city_folder)
endif
