sources += files('reload.c')
