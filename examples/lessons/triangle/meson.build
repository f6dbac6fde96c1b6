example = executable('triangle', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
