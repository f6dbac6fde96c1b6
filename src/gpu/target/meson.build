sources += files('clear.c', 'framebuffer.c', 'pass.c', 'read.c', 'target.c')
