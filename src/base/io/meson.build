sources += files('encoding.c', 'file.c')
