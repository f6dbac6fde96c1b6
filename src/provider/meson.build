sources += files(
  'get.c',
  'lifetime.c',
  'listing.c',
  'member.c',
  'set.c',
  'struct_names.c',
)
