readers = ['obj', 'mtl', 'json', 'gltf', 'exif', 'image', 'font', 'sound']
foreach name : readers + (assimp_dep.found() ? ['validate'] : [])
  target = executable('fuzz-' + name, name + '.c', 'harness.c', dependencies: fuzz_dep)
  if not get_option('fuzz')
    test('fuzz-' + name, target, args: fuzz_corpus / name, suite: 'plain')
  endif
endforeach
