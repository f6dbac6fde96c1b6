example = executable('forest', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
