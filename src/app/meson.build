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
  'sound/sound.c',
  'sound/voice.c',
)
private_arguments += '-DTUKOR_VERSION="@0@"'.format(meson.project_version())

sources += files(openal_dep.found() ? 'sound/openal.c' : 'sound/silence.c')
private_dependencies += openal_dep

if is_web
  subdir('web')
else
  subdir('host')
endif
