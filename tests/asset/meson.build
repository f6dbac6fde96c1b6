test(
  'asset',
  executable(
    'test-asset',
    files(
      'cases.c',
      'formats.c',
      'gltf.c',
      'images.c',
      'json.c',
      'limits.c',
      'materials.c',
      'obj.c',
      'poses.c',
      'rigs.c',
      'shapes.c',
      'sounds.c',
      'suite.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'plain',
)

test(
  'public-files',
  executable(
    'test-public-files',
    'public.c',
    c_args: '-DPUBLIC_FILES="@0@"'.format(meson.project_source_root() / '..' / 'shared' / 'public'),
    dependencies: test_dep,
  ),
  suite: 'plain',
)
