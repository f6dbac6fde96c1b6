example = executable('render_to_texture', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
