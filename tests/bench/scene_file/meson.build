benchmark('scene-file', executable('bench-scene-file', 'main.c', dependencies: tukor_dep), env: null_driver)
