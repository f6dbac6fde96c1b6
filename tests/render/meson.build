# The culling kernels once more, in plain C and under other names, to hold against the SIMD ones.
portable_arguments = ['-DTUKOR_NO_SIMD']
foreach name : ['frustum_init', 'frustum_classify', 'frustum_select', 'extent_of_matrices', 'extent_of_extents', 'box_around_each', 'boxes_near']
  portable_arguments += '-Dtkr__@0@=portable_@0@'.format(name)
endforeach
portable_frustum = static_library(
  'portable-frustum',
  meson.project_source_root() / 'src' / 'render' / 'frustum.c',
  meson.project_source_root() / 'src' / 'spatial' / 'extent.c',
  c_args: portable_arguments,
  dependencies: tukor_internal_dep,
)

test(
  'render',
  executable(
    'test-render',
    files(
      'change.c',
      'culling.c',
      'drawing.c',
      'instancing.c',
      'kernels.c',
      'lone.c',
      'no_raw_gl.c',
      'order.c',
      'pool.c',
      'random_scene/scene.c',
      'random_scenes.c',
      'streak.c',
      'suite.c',
      'world_reads.c',
    ),
    link_with: portable_frustum,
    dependencies: test_dep,
  ),
  suite: 'gl',
  timeout: 120,
)

subdir('detail')

board_tests = executable(
  'test-board',
  files('board.c', 'explain.c', 'pipeline.c', 'watch.c'),
  dependencies: test_dep,
)
test('board', board_tests, suite: 'gl')
test(
  'board on ES',
  board_tests,
  env: {'TUKOR_GL': 'es', 'MESA_GLES_VERSION_OVERRIDE': '3.0'},
  suite: 'gl',
)
