inspect_dependencies = [imgui_dep, glfw_dep]
inspect_arguments = export_arguments + ['-DGLFW_INCLUDE_NONE']

tukor_inspect = library(
  'tukor-inspect',
  files(
    'animation.c',
    'collider.c',
    'components.c',
    'debugging.c',
    'draws.c',
    'editing.c',
    'forms.c',
    'handles.c',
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

tukor_inspect_dep = declare_dependency(link_with: tukor_inspect, dependencies: tukor_dep)
