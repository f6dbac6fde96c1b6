# These run on an X server of their own, so they need no display and disturb none.
is_required = tests_option.enabled() and host_machine.system() == 'linux'
xvfb_run = find_program('xvfb-run', required: is_required)
xdotool = find_program('xdotool', required: is_required)
x11_dep = dependency('x11', required: is_required)
if not (host_machine.system() == 'linux' and xvfb_run.found() and xdotool.found() and x11_dep.found())
  subdir_done()
endif

desktop_dep = declare_dependency(
  sources: files('../png.c', 'desktop.c'),
  dependencies: [test_dep, x11_dep, dependency('threads')],
)
# Without -noreset the server restarts whenever its last client leaves, and refuses the next.
on_own_server = ['--auto-servernum', '--server-args=-noreset -screen 0 1280x1024x24']
x11_only = {'XDG_SESSION_TYPE': 'x11'} # GLFW 3.4 would prefer the user's Wayland session

test(
  'window',
  xvfb_run,
  args: [
    on_own_server,
    executable('test-window', 'attached.c', 'recording.c', 'window.c', dependencies: desktop_dep),
  ],
  env: x11_only,
  suite: 'window',
  timeout: 120,
)

example_test = executable('test-example-window', 'example.c', dependencies: desktop_dep)
foreach folder, example : examples
  if fs.name(folder) in ['solid_color', 'textured']
    test(
      fs.name(folder) + ' in a window',
      xvfb_run,
      args: [on_own_server, example_test],
      env: x11_only + {'EXAMPLE': example.full_path()},
      depends: example,
      suite: 'window',
      timeout: 120,
    )
  endif
endforeach

# The lessons themselves, worked with a real mouse on an X server of their own.
lesson_paths = {}
lesson_programs = []
foreach folder, example : examples
  if fs.name(folder) in ['orbit', 'picking']
    lesson_paths += {'LESSON_' + fs.name(folder).to_upper(): example.full_path()}
    lesson_programs += example
  endif
endforeach
if lesson_programs.length() == 2
  test(
    'lessons under the mouse',
    xvfb_run,
    args: [on_own_server, executable('test-lessons', 'mouse.c', dependencies: desktop_dep)],
    env: x11_only + lesson_paths,
    depends: lesson_programs,
    suite: 'window',
    timeout: 240,
  )
endif
