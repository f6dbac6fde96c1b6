example = executable('bloom', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
