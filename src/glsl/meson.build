sources += files(
  'directive.c',
  'expression.c',
  'instancing.c',
  'limits.c',
  'macro.c',
  'mismatch.c',
  'parser.c',
  'position.c',
  'preprocessor.c',
  'remedy.c',
  'report.c',
  'shaders.c',
  'source.c',
  'token.c',
)
sources += embedded_shaders
