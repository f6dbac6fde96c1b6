sources += files('encoding.c', 'file.c', 'json.c', 'number.c')
