sources += files(
  'binding.c',
  'component.c',
  'deferred.c',
  'field.c',
  'run.c',
  'store.c',
  'system.c',
  'threads.c',
  'type.c',
  'update.c',
)

private_dependencies += openmp_dep
