/** @file
 * All of Tukor, except raw OpenGL (<tukor/gl.h>) and the optional inspector.
 */
#ifndef TUKOR_TUKOR_H
#define TUKOR_TUKOR_H

#include <tukor/animation.h>
#include <tukor/app.h>
#include <tukor/bake.h>
#include <tukor/buffer.h>
#include <tukor/camera.h>
#include <tukor/collider.h>
#include <tukor/component.h>
#include <tukor/controllers.h>
#include <tukor/draw.h>
#include <tukor/environment.h>
#include <tukor/explain.h>
#include <tukor/foliage.h>
#include <tukor/font.h>
#include <tukor/geometry.h>
#include <tukor/handle.h>
#include <tukor/impostor.h>
#include <tukor/input.h>
#include <tukor/light.h>
#include <tukor/lines.h>
#include <tukor/lod.h>
#include <tukor/material.h>
#include <tukor/material_file.h>
#include <tukor/math.h>
#include <tukor/mesh.h>
#include <tukor/message.h>
#include <tukor/model.h>
#include <tukor/object.h>
#include <tukor/overdraw.h>
#include <tukor/overlay.h>
#include <tukor/particles.h>
#include <tukor/pipeline.h>
#include <tukor/post.h>
#include <tukor/program.h>
#include <tukor/provider.h>
#include <tukor/query.h>
#include <tukor/reflect.h>
#include <tukor/scatter.h>
#include <tukor/scene.h>
#include <tukor/scene_file.h>
#include <tukor/shadow.h>
#include <tukor/shapes.h>
#include <tukor/sound.h>
#include <tukor/stats.h>
#include <tukor/system.h>
#include <tukor/target.h>
#include <tukor/text.h>
#include <tukor/texture.h>
#include <tukor/trace.h>
#include <tukor/transform.h>
#include <tukor/uniform.h>

#ifdef __cplusplus
#include <tukor/tukor.hpp>
#endif

#endif
