# The header-only libraries. Each is a system include, so its code raises no warnings in ours.
header_only = {
  'cglm': {'header': 'cglm/struct.h', 'files': ['cglm']},
  'stb': {
    'header': 'stb_image.h',
    'files': [
      'stb/stb_image.h',
      'stb/stb_image_write.h',
      'stb/stb_truetype.h',
      'stb/stb_vorbis.h',
    ],
  },
  'jsmn': {'header': 'jsmn.h', 'files': ['jsmn.h']},
  'uthash': {'header': 'uthash.h', 'files': ['uthash.h', 'utlist.h']},
}
build_machine_folders = ['/usr/local/include', '/usr/include', '/opt/homebrew/include']

header_only_deps = {}
header_folders = {}
check_arguments = [] # Meson's compiler checks do not see the folders of a declared dependency
foreach name, wanted : header_only
  found = dependency(name, required: false, allow_fallback: false, include_type: 'system')
  if found.type_name() != 'internal' and cc.has_header(wanted['header'])
    found = declare_dependency()
  elif found.type_name() == 'pkgconfig'
    # The folder alone, or tukor.pc would make its users link with the package too.
    folder = found.get_variable('includedir')
    if not fs.exists(folder / wanted['header'])
      folder = folder / name
    endif
    header_folders += {name: folder}
    check_arguments += '-I' + folder
    found = declare_dependency(include_directories: include_directories(folder, is_system: true))
  endif

  # These headers suit any target. A cross compiler must not see the C library's headers that lie
  # beside them, so it gets copies.
  foreach folder : meson.is_cross_build() ? build_machine_folders : []
    if not found.found() and fs.exists(folder / wanted['files'][0])
      run_command(
        python,
        files('copy_headers.py'),
        folder,
        meson.current_build_dir(),
        wanted['files'],
        check: true,
      )
      check_arguments += '-I' + meson.current_build_dir()
      found = declare_dependency(include_directories: include_directories('.', is_system: true))
    endif
  endforeach

  if not found.found()
    found = dependency(name, allow_fallback: true, include_type: 'system')
  endif
  header_only_deps += {name: found.partial_dependency(compile_args: true, includes: true)}
endforeach

# A header alone tells no version, so cglm is asked for the newest type that Tukor uses.
with_cglm = {'prefix': '#include <cglm/struct.h>', 'args': check_arguments}
can_check_cglm = cc.has_type('vec3s', kwargs: with_cglm)
if can_check_cglm and not cc.has_type('ivec2s', kwargs: with_cglm)
  message('Note: the installed cglm is older than 0.8.5, so Meson downloads a newer one.')
  newer = subproject('cglm').get_variable('cglm_dep').as_system()
  header_only_deps += {'cglm': newer.partial_dependency(compile_args: true, includes: true)}
  header_folders = {}
  can_check_cglm = false
endif

# The public headers include cglm's, so whatever uses them may need to be told where those are.
cglm_arguments = 'cglm' in header_folders ? ['-I' + header_folders['cglm']] : []

cglm_dep = header_only_deps['cglm']
stb_dep = header_only_deps['stb']
jsmn_dep = header_only_deps['jsmn']
uthash_dep = header_only_deps['uthash']
math_dep = cc.find_library('m', required: false)
