# Compiled apart from the precompiled header, which would come before its feature macros.
platform = static_library(
  'tukor-platform',
  host_machine.system() == 'windows' ? 'windows.c' : 'posix.c',
  include_directories: private_includes,
  dependencies: uthash_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  build_by_default: false,
)
