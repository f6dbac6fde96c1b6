example = executable('orbit', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
