target = executable('fuzz-script', 'script.c', '../asset/harness.c', dependencies: fuzz_dep)
if not get_option('fuzz')
  test('fuzz-script', target, args: fuzz_corpus / 'script', suite: 'plain')
endif
