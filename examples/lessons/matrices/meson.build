example = executable('matrices', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
