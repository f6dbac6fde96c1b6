sources += files(
  'bind.c',
  'format.c',
  'load.c',
  'picture.c',
  'storage.c',
  'texture.c',
)
