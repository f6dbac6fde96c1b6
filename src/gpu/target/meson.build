sources += files('framebuffer.c', 'pass.c', 'read.c', 'target.c')
