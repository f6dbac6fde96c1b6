sources += files(
  'array.c',
  'call.c',
  'hash.c',
  'id.c',
  'memory.c',
  'message.c',
  'resource.c',
  'state.c',
  'symbol.c',
  'text.c',
)

subdir('io')
subdir('platform')
