sources += files(
  'image.c',
  'image/container.c',
  'image/netpbm.c',
  'image/orientation.c',
  'image/stb.c',
  'signature.c',
)
