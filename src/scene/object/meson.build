sources += files(
  'archetype.c',
  'compose.c',
  'family.c',
  'group.c',
  'object.c',
  'table.c',
  'transform.c',
  'update.c',
  'world.c',
)
