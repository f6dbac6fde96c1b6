# These run on an X server of their own, so they need no display and disturb none.
xvfb_run = find_program('xvfb-run', required: tests_option.enabled())
xdotool = find_program('xdotool', required: tests_option.enabled())
x11_dep = dependency('x11', required: tests_option.enabled())
if not (host_machine.system() == 'linux' and xvfb_run.found() and xdotool.found() and x11_dep.found())
  subdir_done()
endif

window_tests = executable(
  'test-window',
  files('../png.c', 'attached.c', 'desktop.c', 'window.c'),
  dependencies: [test_dep, x11_dep, dependency('threads')],
)
# Without -noreset the server restarts whenever its last client leaves, and refuses the next.
on_own_server = ['--auto-servernum', '--server-args=-noreset -screen 0 1280x1024x24']
# GLFW 3.4 would prefer the user's Wayland session.
x11_only = {'XDG_SESSION_TYPE': 'x11'}
test(
  'window',
  xvfb_run,
  args: [on_own_server, window_tests],
  env: x11_only,
  suite: 'window',
  timeout: 120,
)
