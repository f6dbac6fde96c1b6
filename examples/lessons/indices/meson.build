example = executable('indices', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
