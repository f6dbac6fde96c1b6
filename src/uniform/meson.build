sources += files(
  'diagnose.c',
  'input.c',
  'interface.c',
  'layout.c',
  'path.c',
  'pending.c',
  'plan.c',
  'provider.c',
  'type.c',
  'values.c',
)
