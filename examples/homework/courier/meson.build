example = executable('courier', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
