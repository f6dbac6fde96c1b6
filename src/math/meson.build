sources += files(
  'box.c',
  'compose_avx2.c',
  'compose_sse2.c',
  'ray.c',
  'scan.c',
  'shear.c',
  'transform.c',
)
