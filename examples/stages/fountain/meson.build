example = executable('fountain', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
