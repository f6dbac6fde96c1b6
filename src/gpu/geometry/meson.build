sources += files(
  'attribute.c',
  'desc.c',
  'draw.c',
  'geometry.c',
  'shapes.c',
  'simplify.c',
)
