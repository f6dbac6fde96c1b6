check_dep = dependency('check')
test_includes = include_directories('..')
cases_argument = '-DTEST_CASES="@0@/"'.format(meson.project_source_root() / 'tests' / 'cases')
test_arguments = [
  '-D_POSIX_C_SOURCE=200809L',
  cases_argument,
  # Check's own macros convert freely and pass a spare argument.
  cc.get_supported_arguments(
    '-Wno-conversion',
    '-Wno-format-extra-args',
    '-Wno-gnu-zero-variadic-macro-arguments',
  ),
]
if get_option('assertions') # otherwise tukor_internal_dep brings it
  test_arguments += cc.get_supported_arguments('-O0')
endif
if is_windows
  test_arguments += '-include' + meson.current_source_dir() / 'on_windows.h'
  test_arguments += '-Wno-format' # check.h has gcc judge its messages by the rules of C89
endif

# A test program is its own files and this. It defines add_tests; support/main.c does the rest.
test_dep = declare_dependency(
  link_with: static_library(
    'test-support',
    files(
      'gl.c',
      'gl_objects.c',
      'main.c',
      'material_files.c',
      'messages.c',
      'objects.c',
      'plain.c',
      'scratch.c',
      is_windows ? 'windows.c' : 'posix.c',
      'stage.c',
    ),
    c_args: test_arguments,
    include_directories: test_includes,
    dependencies: [tukor_internal_dep, check_dep],
  ),
  compile_args: test_arguments,
  include_directories: test_includes,
  dependencies: [tukor_internal_dep, check_dep],
)
