sources += files('encoding.c', 'file.c', 'json.c', 'json_reader.c', 'json_writer.c', 'number.c')
