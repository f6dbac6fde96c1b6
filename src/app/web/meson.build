sources += files('canvas.c', 'devices.c', 'panel.c')
