example = executable('components', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
