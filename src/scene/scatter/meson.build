sources += files('scatter.c', 'spacing.c', 'surface.c')
