sources += files(
  'font.c',
  'material_file/document.c',
  'material_file/format.c',
  'material_file/load.c',
  'material_file/save.c',
  'model/attachments.c',
  'model/materials.c',
  'model/model.c',
  'model/source.c',
  'model/spawn.c',
  'model/textures.c',
  'scatter.c',
)
