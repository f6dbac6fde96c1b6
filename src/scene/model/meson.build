sources += files('materials.c', 'model.c', 'owned.c', 'source.c', 'spawn.c', 'textures.c')
