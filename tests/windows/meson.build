# check_windows.py runs this under Wine. It does not need Check, so clang-cl builds it too.
executable('program', 'program.c', dependencies: tukor_dep, build_by_default: false)
