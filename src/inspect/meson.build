inspect_dependencies = [imgui_dep, glfw_dep]
inspect_arguments = export_arguments + ['-DGLFW_INCLUDE_NONE']

tukor_inspect = library(
  'tukor-inspect',
  files(
    'draws.c',
    'inspector.c',
    'paint.c',
    'selection.c',
    'settings.c',
    'status.c',
    'tree.c',
    'ui.cpp',
    'uniforms.c',
  ),
  c_args: inspect_arguments,
  link_args: export_link_arguments,
  include_directories: include_directories('..'),
  dependencies: [tukor_dep, inspect_dependencies],
  gnu_symbol_visibility: 'inlineshidden',
  version: library_version,
  install: true,
)

# A C program that links the static library must be told of this.
has_libcxx = meson.get_compiler('cpp').has_header_symbol('cstddef', '_LIBCPP_VERSION')
cpp_runtime_argument = has_libcxx ? '-lc++' : '-lstdc++'

tukor_inspect_dep = declare_dependency(link_with: tukor_inspect, dependencies: tukor_dep)
