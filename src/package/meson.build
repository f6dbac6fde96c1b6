# How other projects find Tukor: as a subproject, through pkg-config and from CMake.
meson.override_dependency('tukor', tukor_dep)

# Header-only libraries leave nothing to link, so users need not have them, cglm apart.
linked_dependencies = []
foreach used : private_dependencies
  if used not in [math_dep, cglm_dep, stb_dep, jsmn_dep, uthash_dep]
    linked_dependencies += used
  endif
endforeach

package_arguments = ['-DGLFW_INCLUDE_NONE']
if cglm_dep.type_name() == 'pkgconfig'
  package_arguments += '-I' + cglm_dep.get_variable('includedir')
endif

is_static_only = get_option('default_library') == 'static'
pkgconfig.generate(
  name: 'tukor',
  description: 'OpenGL for students: you write the shader, and the library makes the rest',
  extra_cflags: package_arguments,
  libraries: ['-L${libdir}', '-ltukor', math_dep] + (is_static_only ? linked_dependencies : []),
  libraries_private: linked_dependencies,
)

if tukor_inspect_dep.found()
  meson.override_dependency('tukor-inspect', tukor_inspect_dep)
  pkgconfig.generate(
    name: 'tukor-inspect',
    description: 'An inspector for Tukor programs',
    requires: 'tukor',
    libraries: ['-L${libdir}', '-ltukor-inspect'] + (is_static_only ? inspect_libraries : []),
    libraries_private: inspect_libraries,
  )
endif

foreach name : ['tukor-config.cmake', 'tukor-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {'VERSION': meson.project_version()},
    install_dir: get_option('libdir') / 'cmake' / 'tukor',
  )
endforeach
