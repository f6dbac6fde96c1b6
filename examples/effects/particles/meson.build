example = executable('particles', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
