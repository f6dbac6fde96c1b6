example = executable('textured', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
