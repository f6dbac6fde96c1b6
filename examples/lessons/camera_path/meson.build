example = executable('camera_path', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
