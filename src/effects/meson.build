subdir('lines')
subdir('text')
sources += files(
  'bake.c',
  'bloom.c',
  'common.c',
  'foliage.c',
  'impostor.c',
  'overdraw.c',
  'particles/emitter.c',
  'particles/output.c',
  'particles/settle.c',
  'particles/simulate.c',
  'post.c',
  'shadow/shadow.c',
  'shadow/update.c',
)
