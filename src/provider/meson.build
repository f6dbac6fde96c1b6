sources += files(
  'get.c',
  'handle.c',
  'member.c',
  'parts.c',
  'set.c',
  'tree.c',
)
