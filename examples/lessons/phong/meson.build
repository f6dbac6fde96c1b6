example = executable('phong', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
