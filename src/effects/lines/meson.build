sources += files('lines.c')
