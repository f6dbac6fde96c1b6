sources += files(
  'call.c',
  'dependent.c',
  'hash.c',
  'id.c',
  'keyed.c',
  'memory.c',
  'message.c',
  'resource.c',
  'sort.c',
  'spelling.c',
  'state.c',
  'symbol.c',
  'text.c',
)

subdir('io')
subdir('platform')
