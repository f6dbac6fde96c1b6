sources += files(
  'archetype.c',
  'compose.c',
  'compose_avx2.c',
  'compose_sse2.c',
  'family.c',
  'group.c',
  'object.c',
  'table.c',
  'transform.c',
  'update.c',
  'world.c',
)
