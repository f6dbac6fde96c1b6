example = executable('lights', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
