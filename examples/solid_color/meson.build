example = executable('solid_color', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
