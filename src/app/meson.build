sources += files(
  'app.c',
  'controllers.c',
  'extension.c',
  'input.c',
  'path.c',
  'reload.c',
  'screenshot.c',
  'settings.c',
)
private_arguments += '-DTUKOR_VERSION="@0@"'.format(meson.project_version())

if is_web
  subdir('web')
else
  subdir('host')
endif
