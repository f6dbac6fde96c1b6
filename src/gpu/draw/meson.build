sources += files(
  'commit.c',
  'instance_buffer.c',
  'pass.c',
  'pipeline.c',
  'pose_texture.c',
  'probe.c',
  'stages.c',
  'timer.c',
  
)
