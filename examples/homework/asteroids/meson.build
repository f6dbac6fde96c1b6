example = executable('asteroids', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
