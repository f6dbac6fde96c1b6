target = executable('fuzz-material', 'material.c', '../asset/harness.c', dependencies: fuzz_dep)
if not get_option('fuzz')
  test('fuzz-material', target, args: fuzz_corpus / 'material', suite: 'plain')
endif
