# Each of these is built into the library, and found from anywhere as "tukor/NAME".
stock_shaders = files(
  'failed.frag',
  'failed.vert',
)

embedded_shaders = custom_target(
  'stock-shaders',
  input: stock_shaders,
  output: 'stock_shaders.c',
  command: [find_program('embed.py', native: true), '@OUTPUT@', '@INPUT@'],
)
