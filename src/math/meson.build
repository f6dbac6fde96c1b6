sources += files(
  'box.c',
  'compose.c',
  'compose_avx2.c',
  'compose_sse2.c',
  'morton.c',
  'ray.c',
  'shear.c',
  'transform.c',
)
