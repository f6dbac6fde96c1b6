project('glad', version: '2.0.8')

meson.override_find_program('glad', find_program('run_glad.py'))
