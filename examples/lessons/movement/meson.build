example = executable('movement', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
