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
subdir('render')
subdir('content')
subdir('app')
subdir('effects')
subdir('inspect')
subdir('cli')

subdir('shaders')
if get_option('benchmarks')
  subdir('bench')
endif
subdir('fuzz')
