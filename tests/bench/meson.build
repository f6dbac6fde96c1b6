bench_arguments = ['-D_POSIX_C_SOURCE=200809L']
bench_dep = declare_dependency(
  link_with: static_library('bench', 'harness.c', c_args: bench_arguments, dependencies: tukor_dep),
  compile_args: bench_arguments,
  include_directories: include_directories('..'),
  dependencies: tukor_dep,
)

# Mesa's driver that does nothing, on one thread: what is left is the CPU cost of drawing.
null_driver = {'GALLIUM_NOOP': '1', 'GALLIUM_THREAD': '0'}

subdir('crowd')
subdir('characters')
subdir('scenes')
subdir('obj')
subdir('scene_file')
subdir('city')
subdir('effects')
subdir('systems')
subdir('live')
