sources += files('encoding.c', 'file.c', 'json.c', 'json_writer.c', 'number.c')
