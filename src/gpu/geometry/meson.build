sources += files(
  'attribute.c',
  'contents.c',
  'draw.c',
  'geometry.c',
  'grid.c',
  'infinite_plane.c',
  'query.c',
  'shapes.c',
  'simplify.c',
  'surface.c',
)
