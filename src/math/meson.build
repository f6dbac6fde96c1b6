sources += files(
  'box.c',
  'compose_avx2.c',
  'compose_sse2.c',
  'ray.c',
  'shear.c',
  'transform.c',
)
