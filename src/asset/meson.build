sources += files(
  'fence.c',
  'font/glyphs.c',
  'font/kerning.c',
  'font/stb.c',
  'font/tables.c',
  'image.c',
  'image/container.c',
  'image/netpbm.c',
  'image/stb.c',
  'image/webp.c',
  'model.c',
  'model/build.c',
  'model/chain.c',
  'model/clips.c',
  'model/files.c',
  'model/gltf/accessors.c',
  'model/gltf/animations.c',
  'model/gltf/buffers.c',
  'model/gltf/document.c',
  'model/gltf/materials.c',
  'model/gltf/meshes.c',
  'model/gltf/nodes.c',
  'model/gltf/pose.c',
  'model/gltf/reader.c',
  'model/json_model.c',
  'model/json_rigs.c',
  'model/maps.c',
  'model/mesh.c',
  'model/mtl.c',
  'model/names.c',
  'model/normals.c',
  'model/obj_build.c',
  'model/obj_parse.c',
  'model/origin.c',
  'model/polygon.c',
  'model/rig_finish.c',
  'model/rigging.c',
  'model/statement.c',
  'model/tangents.c',
  'signature.c',
  'simplify.c',
  'sound.c',
  'sound/ogg.c',
  'sound/vorbis.c',
  'sound/wav.c',
)

if assimp_dep.found()
  sources += files(
    'model/assimp/animations.c',
    'model/assimp/import.c',
    'model/assimp/materials.c',
    'model/assimp/rigs.c',
    'model/assimp/shapes.c',
    'model/assimp/validate.c',
    'model/assimp/validate_collada.c',
    'model/assimp/validate_curves.c',
    'model/assimp/validate_fbx.c',
    'model/assimp/validate_ply.c',
  )
  private_arguments += '-DTUKOR_HAS_ASSIMP'
  private_dependencies += assimp_dep
endif

if is_web
  sources += files('model/gltf/web_codecs.c')
  private_arguments += ['-DTUKOR_DECODES_DRACO', '-DTUKOR_DECODES_MESHOPT']
endif

if meshoptimizer_dep.found()
  private_arguments += '-DTUKOR_HAS_MESHOPTIMIZER'
  private_dependencies += meshoptimizer_dep
  if not is_web
    sources += files('model/gltf/meshopt.c')
    private_arguments += '-DTUKOR_DECODES_MESHOPT'
  endif
endif

if webp_dep.found()
  private_arguments += '-DTUKOR_HAS_WEBP'
  private_dependencies += webp_dep
endif

if draco_dep.found() and not is_web
  sources += files('model/gltf/draco.cpp')
  private_arguments += ['-DTUKOR_HAS_DRACO', '-DTUKOR_DECODES_DRACO']
  private_dependencies += draco_dep
endif
