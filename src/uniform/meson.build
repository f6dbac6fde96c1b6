sources += files('type.c')
