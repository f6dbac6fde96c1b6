sources += files(
  'diagnose.c',
  'input.c',
  'interface.c',
  'kept.c',
  'layout.c',
  'path.c',
  'plan.c',
  'provider.c',
  'type.c',
  'values.c',
)
