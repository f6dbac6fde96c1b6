sources += files('device.c', 'feature.c', 'gl_cache.c', 'gl_state.c', 'screen.c')

# The browser links its GL functions directly.
if not is_web
  # The wrap stands in for a missing glad by itself, but for glad 1 only if it is entered first.
  if run_command(is_glad_old, check: true).stdout().strip() == 'True'
    subproject('glad')
  endif
  gl_loader = custom_target(
    'gl-loader',
    output: ['tukor_glad.h', 'tukor_glad.c'],
    command: [generate_loader, '@OUTPUT@', find_program('glad', native: true)],
    install: true,
    install_dir: [get_option('includedir') / 'tukor', false],
  )
  sources += gl_loader[1]
  public_dependencies += declare_dependency(
    sources: gl_loader[0],
    include_directories: include_directories('.'),
  )
endif
