is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage') or get_option('fuzz')

subdir('support')

# One folder for each folder of src/, in the order of the layers.
subdir('base')
subdir('uniform')
subdir('glsl')
subdir('asset')
subdir('gpu')
subdir('world')
subdir('provider')
subdir('spatial')
subdir('components')
subdir('animation')
subdir('render')
subdir('content')
subdir('app')
subdir('effects')
subdir('inspect')
subdir('shaders')

# The rest need POSIX. On Windows, windows/check_windows.py tests the command.
if is_windows
  subdir_done()
endif
subdir('cli')
subdir('web')
subdir('driver')
if get_option('benchmarks')
  subdir('bench')
endif
subdir('fuzz')
