has_inspector = tukor_inspect_dep.found()

api_calls = static_library(
  'api-calls',
  files(
    '../../support/gl_objects.c',
    'app.c',
    'arguments.c',
    'cameras.c',
    'drawing.c',
    'driver.c',
    'effects.c',
    'files.c',
    'geometry.c',
    'handles.c',
    'objects.c',
    'providers.c',
    'systems.c',
    'textures.c',
  ),
  c_args: has_inspector ? ['-DHAS_INSPECTOR'] : [],
  include_directories: test_includes,
  dependencies: tukor_internal_dep,
)

# Whole, since each call adds itself to the table and nothing else refers to it.
api_dependencies = [declare_dependency(link_whole: api_calls)]
if has_inspector
  api_dependencies += declare_dependency(
    link_with: inspect_internal,
    dependencies: inspect_dependencies,
  )
endif
api_language = has_inspector ? 'cpp' : 'c'

api_fuzzer = executable(
  'fuzz-api',
  dependencies: [api_dependencies, fuzz_dep],
  link_language: api_language,
)
api_seeds = executable(
  'api-seeds',
  'seeds.c',
  dependencies: [api_dependencies, tukor_internal_dep],
  link_language: api_language,
)

# Mesa's null driver checks every GL call but draws nothing, which is much faster.
null_driver = {'GALLIUM_NOOP': '1', 'GALLIUM_THREAD': '0'}
test('random calls', api_seeds, args: ['2', '8'], env: null_driver, suite: 'gl', timeout: 300)
test('random calls, drawn', api_seeds, args: ['1000', '2'], suite: 'gl', timeout: 300)
if not get_option('fuzz')
  corpus = fuzz_corpus / 'api'
  test('fuzz-api', api_fuzzer, args: corpus, env: null_driver, suite: 'gl', timeout: 300)
endif

test(
  'random calls reach every function',
  python,
  args: [
    files('check_calls.py'),
    api_calls,
    meson.project_source_root() / 'include' / 'tukor',
    has_inspector ? [] : ['inspector.h'],
  ],
  suite: 'plain',
)
