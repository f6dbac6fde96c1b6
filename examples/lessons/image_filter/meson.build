example = executable('image_filter', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
