sources += files(
  'attribute.c',
  'contents.c',
  'draw.c',
  'geometry.c',
  'grid.c',
  'query.c',
  'shapes.c',
  'surface.c',
)
