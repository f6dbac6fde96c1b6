sources += files('framebuffer.c', 'level.c', 'pass.c', 'read.c', 'target.c')
