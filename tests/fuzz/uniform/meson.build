target = executable('fuzz-path', 'path.c', dependencies: fuzz_dep)
if not get_option('fuzz')
  test('fuzz-path', target, args: fuzz_corpus / 'path', suite: 'plain')
endif
