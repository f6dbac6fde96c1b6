# check_consumers.sh, which builds Tukor twice more, is left to CI.
compilers = {'c': cc} + (has_cpp ? {'c++': meson.get_compiler('cpp')} : {})
foreach language, compiler : compilers
  test(
    'headers alone in ' + language,
    python,
    args: [
      files('check_headers.py'),
      meson.project_source_root() / 'include',
      language,
      compiler.cmd_array(),
      header_arguments,
    ],
    depends: gl_loader,
    suite: 'package',
    timeout: 300,
  )
endforeach

# Instrumented code has symbols of its own.
if host_machine.system() == 'linux' and not is_instrumented
  test('exported symbols', python, args: [files('check_symbols.py'), tukor], suite: 'package')
endif

if has_cpp
  cpp_warnings = meson.get_compiler('cpp').get_supported_arguments('-Wshadow')
  test(
    'C++',
    executable('test-cpp', 'cpp.cpp', cpp_args: cpp_warnings, dependencies: test_dep),
    suite: 'gl',
  )
endif
