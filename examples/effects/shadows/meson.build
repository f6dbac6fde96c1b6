example = executable('shadows', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
