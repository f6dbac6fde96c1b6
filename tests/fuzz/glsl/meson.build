foreach name, source : {'glsl': 'text.c', 'instancing': 'instancing.c'}
  target = executable('fuzz-' + name, source, 'input.c', dependencies: fuzz_dep)
  if not get_option('fuzz')
    test('fuzz-' + name, target, args: fuzz_corpus / name, suite: 'plain')
  endif
endforeach
