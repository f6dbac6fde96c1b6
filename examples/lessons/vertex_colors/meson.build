example = executable('vertex_colors', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
