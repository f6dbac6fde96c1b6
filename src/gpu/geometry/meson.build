sources += files(
  'attribute.c',
  'desc.c',
  'draw.c',
  'geometry.c',
  'infinite_plane.c',
  'shapes.c',
  'simplify.c',
)
