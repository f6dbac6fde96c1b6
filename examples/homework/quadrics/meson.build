example = executable('quadrics', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
