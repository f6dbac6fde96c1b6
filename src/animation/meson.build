sources += files(
  'animator.c',
  'channel.c',
  'clip.c',
  'deform.c',
  'joints.c',
  'playback.c',
  'pose.c',
  'reach.c',
  'rig.c',
  'skeleton.c',
  'upload.c',
)
