if not is_variable('tukor_command')
  subdir_done()
endif

cli_test = executable(
  'test-cli',
  files('cli.c', 'memory.c', 'shell.c', 'view.c'),
  cli_sources,
  dependencies: test_dep,
)
cli_environment = {'TUKOR_COMMAND': tukor_command.full_path(), 'PYTHON': python.full_path()}
test(
  'command',
  cli_test,
  env: cli_environment + {'CK_EXCLUDE_TAGS': 'builds'},
  depends: tukor_command,
  suite: 'gl',
  timeout: 300,
)

# An instrumented library would need the same flags in the project.
meson_program = find_program('meson', required: false)
if meson_program.found() and get_option('b_sanitize') == 'none' and not get_option('b_coverage') and not get_option('fuzz')
  test(
    'starter project',
    cli_test,
    env: cli_environment + {
      'CK_INCLUDE_TAGS': 'builds',
      'PKG_CONFIG_PATH': meson.global_build_root() / 'meson-uninstalled',
    },
    depends: [tukor_command, tukor] + (tukor_inspect_dep.found() ? [tukor_inspect] : []),
    suite: 'package',
    timeout: 300,
  )
  test(
    'grading',
    python,
    args: ['-B', files('check_grade.py'), tukor_command],
    depends: [tukor] + (tukor_inspect_dep.found() ? [tukor_inspect] : []),
    suite: 'package',
    timeout: 300,
  )
endif
