test(
  'content',
  executable(
    'test-content',
    files(
      'damaged_materials.c',
      'material_files.c',
      'model_lifetime.c',
      'model_looks.c',
      'model_options.c',
      'model_parts.c',
      'model_pictures.c',
      'models.c',
      'scatter.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 240,
)
