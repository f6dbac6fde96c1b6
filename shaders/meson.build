# Each of these is built into the library, and found from anywhere as "tukor/NAME".
stock_shaders = files(
  'blur.frag',
  'failed.frag',
  'failed.vert',
  'fullscreen.vert',
  'lights.glsl',
  'lines.frag',
  'lines.vert',
  'lit.vert',
  'normals.glsl',
  'pbr.frag',
  'phong.frag',
  'reflection.frag',
  'sky.frag',
  'sky.vert',
  'solid.frag',
  'sprite.frag',
  'sprite.vert',
  'srgb.glsl',
  'surface.glsl',
  'text.frag',
  'text.vert',
  'textured.frag',
  'unlit.vert',
  'vertex_color.frag',
)

embedded_shaders = custom_target(
  'stock-shaders',
  input: stock_shaders,
  output: 'stock_shaders.c',
  command: [find_program('embed.py', native: true), '@OUTPUT@', '@INPUT@'],
)
