sources += files('canvas.c', 'panel.c')
