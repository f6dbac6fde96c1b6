example = executable('picking', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
