course_tests = files(
  'cameras.c',
  'controllers.c',
  'defaults.c',
  'lighting.c',
  'lights.c',
  'overlays.c',
  'picking.c',
  'shaders.c',
  'stage.c',
)
test(
  'course',
  executable('test-course', course_tests, dependencies: test_dep),
  suite: 'gl',
  timeout: 240,
)

# The lessons themselves, worked with a real mouse on an X server of their own.
lesson_paths = {}
lesson_programs = []
foreach folder, example : examples
  if fs.name(folder) in ['orbit', 'picking']
    lesson_paths += {'LESSON_' + fs.name(folder).to_upper(): example.full_path()}
    lesson_programs += example
  endif
endforeach
if is_variable('desktop_dep') and lesson_programs.length() == 2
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
