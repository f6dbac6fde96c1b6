sources += files(
  'app.c',
  'attached.c',
  'clock.c',
  'extension.c',
  'input.c',
  'screenshot.c',
  'settings.c',
)
private_arguments += '-DTUKOR_VERSION="@0@"'.format(meson.project_version())

if is_web
  subdir('web')
else
  subdir('host')
endif
subdir('reload')
subdir('controllers')
