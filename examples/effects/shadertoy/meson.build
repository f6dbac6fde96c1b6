example = executable('shadertoy', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
