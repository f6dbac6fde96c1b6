# How other projects find Tukor: as a subproject, through pkg-config and from CMake.
meson.override_dependency('tukor', tukor_dep)

pkgconfig.generate(
  tukor,
  description: 'OpenGL for students: you write the shader, and the library makes the rest',
  extra_cflags: cglm_arguments + static_arguments + ['-DGLFW_INCLUDE_NONE'],
  libraries: math_dep,
  libraries_private: draco_dep.found() ? [cpp_runtime_argument] : [],
)

if tukor_inspect_dep.found()
  meson.override_dependency('tukor-inspect', tukor_inspect_dep)
  pkgconfig.generate(
    tukor_inspect,
    description: 'An inspector for Tukor programs',
    libraries_private: cpp_runtime_argument,
    requires: tukor,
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
