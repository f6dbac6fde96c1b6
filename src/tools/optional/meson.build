# The optional libraries. Each must be found, and a small program must compile and link with it.
# One that fails is left out with a note, or is an error if its option says `enabled`.
not_found = dependency('', required: false)

assimp_test = '''
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
int main(void) {
    struct aiFileIO files = {.OpenProc = 0, .CloseProc = 0};
    const struct aiScene *scene =
        aiImportFileExWithProperties("", aiProcess_Triangulate, &files, aiCreatePropertyStore());
    struct aiColor4D color;
    aiGetMaterialColor(scene->mMaterials[0], AI_MATKEY_BASE_COLOR, &color);
    aiGetMaterialFloatArray(scene->mMaterials[0], AI_MATKEY_METALLIC_FACTOR, &color.r, 0);
    aiReleaseImport(scene);
}'''

# From 0.18 on, meshopt_simplify takes options.
meshoptimizer_test = '''
#include <meshoptimizer.h>
int main(void) {
    return (int)meshopt_simplify(0, 0, 0, 0, 0, 0, 0, meshopt_simplifyScale(0, 0, 0), 0, 0) +
           meshopt_decodeIndexSequence(0, 0, 0, 0, 0);
}'''

webp_test = '''
#include <webp/decode.h>
int main(void) {
    WebPBitstreamFeatures features;
    return WebPGetFeatures(0, 0, &features) + !WebPDecodeRGBAInto(0, 0, 0, 0, 0);
}'''

draco_test = fs.read('../../asset/model/gltf/draco.cpp') + 'int main() {}'

openal_test = '''
#include <AL/al.h>
#include <AL/alc.h>
int main(void) {
    alcMakeContextCurrent(alcCreateContext(alcOpenDevice(0), 0));
    return alGetError();
}'''

openmp_test = '''
#include <omp.h>
int main(void) {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel for num_threads(omp_get_max_threads())
    for (int i = 0; i < 2; i++)
        omp_test_lock(&lock);
}'''

egl_test = '''
#include <EGL/egl.h>
#include <EGL/eglext.h>
int main(void) {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("");
    return !eglInitialize(get(EGL_PLATFORM_SURFACELESS_MESA, 0, 0), 0, 0);
}'''

# Dear ImGui changes with every version, so its test is the very file that calls it. That file
# needs cglm, which a check cannot see in a subproject; then the version must be a known one.
imgui_test = fs.read('../../inspect/ui.cpp') + 'int main() {}'
if not can_check_cglm
  imgui_test = '''
#include <imgui.h>
static_assert(IMGUI_VERSION_NUM < 19300, "Dear ImGui is newer than 1.92");
static_assert(sizeof(ImDrawIdx) == 2, "Dear ImGui was built with 32-bit indices");
int main() { ImGui::CreateContext(); }'''
endif

optional_libraries = {
  'assimp': {'option': get_option('assimp'), 'test': assimp_test, 'oldest': '5.1'},
  'meshoptimizer': {
    'option': get_option('meshoptimizer').disable_auto_if(is_web),
    'test': meshoptimizer_test,
  },
  'webp': {'option': get_option('webp').disable_auto_if(is_web), 'test': webp_test},
  'draco': {'option': draco_option.require(has_cpp), 'test': draco_test},
  'openal': {'option': get_option('openal'), 'test': openal_test},
  'openmp': {'option': get_option('openmp').disable_auto_if(is_web), 'test': openmp_test},
  'egl': {'option': get_option('egl'), 'test': egl_test},
  'imgui': {
    'option': inspector_option.require(has_cpp),
    'test': imgui_test,
    'oldest': '1.84',
    'feature': 'inspector',
  },
}

# This sets a variable for each of them: assimp_dep, meshoptimizer_dep and so on.
foreach name, wanted : optional_libraries
  option = wanted['option']
  compiler = name in ['imgui', 'draco'] and has_cpp ? meson.get_compiler('cpp') : cc
  if name == 'meshoptimizer' # which has no pkg-config file
    found = cc.find_library(name, has_headers: name + '.h', required: option)
  elif name == 'openal' and is_web and option.allowed() # which is a part of Emscripten
    found = declare_dependency()
  else
    found = dependency(name == 'webp' ? 'libwebp' : name, include_type: 'system', required: option)
  endif

  fault = ''
  if not found.found()
    fault = 'was not found'
  elif 'oldest' in wanted and found.version().version_compare('< ' + wanted['oldest'])
    fault = '@0@ is older than @1@'.format(found.version(), wanted['oldest'])
  elif not compiler.links(
    wanted['test'],
    name: name,
    args: check_arguments,
    dependencies: [found, math_dep],
    include_directories: [public_includes, include_directories('../..')],
  )
    fault = 'does not compile or link with Tukor (meson-logs/meson-log.txt tells why)'
  endif

  feature = wanted.get('feature', name)
  if fault != '' and option.enabled()
    error('@0@ @1@, but the option `@2@` is enabled.'.format(name, fault, feature))
  elif fault != '' and option.auto()
    message('Note: @0@ @1@, so the feature `@2@` is off.'.format(name, fault, feature))
  endif
  set_variable(name + '_dep', fault == '' ? found : not_found)
endforeach

# A C program that links a static library with C++ in it must be told of this.
has_libcxx = has_cpp and meson.get_compiler('cpp').has_header_symbol('cstddef', '_LIBCPP_VERSION')
cpp_runtime_argument = has_libcxx ? '-lc++' : '-lstdc++'
