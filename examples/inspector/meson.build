if tukor_inspect_dep.found()
  example = executable('inspector', 'main.c', dependencies: tukor_inspect_dep, kwargs: example_settings)
endif
