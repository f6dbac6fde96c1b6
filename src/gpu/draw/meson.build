sources += files(
  'commit.c',
  'instance_buffer.c',
  'pass.c',
  'timer.c',
  
)
