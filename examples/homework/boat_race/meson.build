example = executable(
  'boat_race',
  ['behaviours.c', 'main.c', 'models.c'],
  dependencies: tukor_dep,
  kwargs: example_settings,
)
