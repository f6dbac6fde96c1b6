// What change_pbr.glsl and change_phong.glsl share. The stock shaders have declared these structs
// already. Yours get other names, which Tukor connects to the same providers.
#define material tkr_fragment_material
#define scene tkr_fragment_scene
#define gameObject tkr_fragment_gameObject
#define camera tkr_fragment_camera
