sources += files(
  'app.c',
  'chase.c',
  'clock.c',
  'controllers.c',
  'extension.c',
  'input/gamepad.c',
  'input/inject.c',
  'input/input.c',
  'input/keys.c',
  'path.c',
  'reload.c',
  'replay/record.c',
  'replay/replay.c',
  'replay/script_read.c',
  'replay/script_write.c',
  'screenshot.c',
  'settings.c',
)
private_arguments += '-DTUKOR_VERSION="@0@"'.format(meson.project_version())

if is_web
  subdir('web')
else
  subdir('host')
endif
