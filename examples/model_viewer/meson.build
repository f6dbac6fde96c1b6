example = executable('model_viewer', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
