sources += files('fly.c', 'orbit.c', 'path.c')
