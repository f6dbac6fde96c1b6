sources += files(
  'bind.c',
  'fallback.c',
  'format.c',
  'gl_state.c',
  'image.c',
  'load.c',
  'options.c',
  'picture.c',
  'read.c',
  'storage.c',
  'texture.c',
)
