sources += files(
  'diagnose.c',
  'frame.c',
  'input.c',
  'interface.c',
  'layout.c',
  'omission.c',
  'path.c',
  'pending.c',
  'plan.c',
  'provider.c',
  'type.c',
  'values.c',
)
