decoder = executable('decode', 'decode.c', dependencies: [stb_dep, math_dep])

# The pictures stay in this build folder, to be looked at.
foreach folder, example : examples
  test(
    fs.name(folder),
    python,
    args: [
      files('check_example.py'),
      example,
      folder / 'expected.txt',
      decoder,
      meson.current_build_dir(),
    ],
    suite: ['examples', 'gl'],
    timeout: 300,
  )
endforeach

# The compiler is run by hand here, so it is told where the headers are.
header_arguments = [
  '-I' + meson.project_source_root() / 'include',
  '-I' + fs.parent(gl_loader.to_list()[0].full_path()),
  cglm_arguments,
]
test(
  'documentation snippets',
  python,
  args: [files('check_snippets.py'), meson.project_source_root(), cc.cmd_array(), header_arguments],
  depends: gl_loader,
  suite: 'docs',
  timeout: 300,
)
test(
  'API reference',
  python,
  args: [meson.project_source_root() / 'doc' / 'make_reference.py', '--check'],
  suite: 'docs',
)
test(
  'guides to the source',
  python,
  args: [files('check_guides.py'), meson.project_source_root()],
  suite: 'docs',
)
