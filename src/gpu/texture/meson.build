sources += files(
  'bind.c',
  'load.c',
  'picture.c',
  'storage.c',
  'texture.c',
  'transparent.c',
)
