# A target is one file that defines LLVMFuzzerTestOneInput. With -Dfuzz=true it links libFuzzer;
# otherwise replay.c runs it over the folder of kept inputs that its test names.
if get_option('fuzz')
  fuzz_dep = declare_dependency(link_args: '-fsanitize=fuzzer', dependencies: tukor_internal_dep)
else
  fuzz_dep = declare_dependency(
    link_with: static_library('fuzz-replay', 'replay.c', dependencies: tukor_internal_dep),
    dependencies: tukor_internal_dep,
  )
endif
fuzz_corpus = meson.current_source_dir() / 'corpus'

subdir('uniform')
subdir('glsl')
subdir('asset')
subdir('material')
subdir('script')
subdir('scene')
subdir('api')
