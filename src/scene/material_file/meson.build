sources += files('fields.c', 'format.c', 'load.c', 'paths.c', 'read.c', 'read_value.c', 'save.c', 'writer.c')
