sources += files('watch.c')

subdir('device')
subdir('texture')
subdir('buffer')
subdir('geometry')
subdir('target')
subdir('program')
subdir('draw')
