sources += files('light.c')
