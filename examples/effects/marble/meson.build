example = executable('marble', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
