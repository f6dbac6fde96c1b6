if not is_web # WebGL has no geometry shaders
  example = executable('normals', 'main.c', dependencies: tukor_dep, kwargs: example_settings)
endif
