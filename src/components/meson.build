sources += files(
  'binding.c',
  'component.c',
  'deferred.c',
  'run.c',
  'store.c',
  'system.c',
  'threads.c',
  'type.c',
  'update.c',
)

private_dependencies += dependency('openmp', required: get_option('openmp').disable_auto_if(is_web))
