sources += files('device.c', 'screen.c')

# The browser links its GL functions directly.
if host_machine.system() != 'emscripten'
  gl_loader = custom_target(
    'gl-loader',
    output: ['tukor_glad.h', 'tukor_glad.c'],
    command: [find_program('generate_loader.py'), '@OUTPUT@', find_program('glad', native: true)],
    install: true,
    install_dir: [get_option('includedir') / 'tukor', false],
  )
  sources += gl_loader[1]
  public_dependencies += declare_dependency(
    sources: gl_loader[0],
    include_directories: include_directories('.'),
  )
endif
