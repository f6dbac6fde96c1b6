example = executable('crowd', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
