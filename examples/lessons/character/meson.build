example = executable('character', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
