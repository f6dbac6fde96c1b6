example = executable('materials', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
