city_sources = files(
  'buildings.c',
  'city.c',
  'land.c',
  'modeller.c',
  'sky.c',
  'terrain.c',
  'town.c',
  'trees.c',
  'views.c',
)
example = executable('city', 'main.c', city_sources, dependencies: tukor_dep, kwargs: example_settings)
