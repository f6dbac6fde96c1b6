has_inspector = tukor_inspect_dep.found()
api_arguments = has_inspector ? ['-DHAS_INSPECTOR'] : []

api_calls = static_library(
  'api-calls',
  files(
    '../../support/gl_objects.c',
    'animation.c',
    'app.c',
    'arguments.c',
    'buffers.c',
    'cameras.c',
    'colliders.c',
    'drawing.c',
    'driver.c',
    'effects.c',
    'files.c',
    'geometry.c',
    'handles.c',
    'objects.c',
    'overlay.c',
    'providers.c',
    'sound.c',
    'systems.c',
    'textures.c',
  ),
  c_args: [api_arguments, cases_argument],
  include_directories: test_includes,
  dependencies: tukor_internal_dep,
)

api_inspector = []
if has_inspector
  api_inspector += declare_dependency(
    link_with: inspect_internal,
    dependencies: inspect_dependencies,
  )
endif
api_language = has_inspector ? 'cpp' : 'c'

# Whole, since each call adds itself to the table and nothing else refers to it.
api_dependencies = [declare_dependency(link_whole: api_calls)] + api_inspector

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
test('random calls', api_seeds, args: ['0', '40'], env: null_driver, suite: 'gl', timeout: 300)
test('random calls, drawn', api_seeds, args: ['1000', '4'], suite: 'gl', timeout: 300)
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

test(
  'random calls, regressions',
  executable(
    'test-api-regressions',
    'regressions.c',
    c_args: api_arguments,
    dependencies: [api_inspector, test_dep],
    link_language: api_language,
  ),
  suite: 'gl',
  timeout: 120,
)
