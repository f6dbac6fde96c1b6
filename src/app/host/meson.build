sources += files('headless.c', 'joysticks.c', 'window.c')
glfw_dep = dependency('glfw3', version: '>= 3.3')
private_dependencies += glfw_dep
private_arguments += '-DGLFW_INCLUDE_NONE'

if egl_dep.found()
  sources += files('egl.c')
  private_dependencies += egl_dep
  private_arguments += '-DTUKOR_HAS_EGL'
endif
