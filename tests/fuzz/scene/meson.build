target = executable('fuzz-scene', 'scene.c', dependencies: fuzz_dep)
if not get_option('fuzz')
  test('fuzz-scene', target, args: fuzz_corpus / 'scene', suite: 'gl', timeout: 120)
endif
