example = executable('textured_cube', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
