sources += files(
  'get.c',
  'handle.c',
  'member.c',
  'set.c',
  'tree.c',
)
