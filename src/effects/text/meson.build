sources += files('atlas.c', 'font.c', 'text.c')
