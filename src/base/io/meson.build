sources += files('encoding.c', 'file.c', 'number.c')
