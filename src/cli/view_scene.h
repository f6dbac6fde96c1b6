// What `tukor view` does for a scene file. The scene stays as its file has it, so that the
// inspector can save it: a window looks through a camera of its own.
#ifndef TUKOR_CLI_VIEW_SCENE_H
#define TUKOR_CLI_VIEW_SCENE_H

#include "cli/command.h"

typedef ARRAY(tkr_object) object_list;

// The caller frees the list. It is empty if memory ran out.
object_list list_objects(tkr_scene scene);

// Around all of its objects.
tkr_box scene_bounds(tkr_scene scene);

bool scene_has_lights(tkr_scene scene);

// A new camera with the lens and the place of `original`, and an orbit that starts there.
tkr_camera copy_view(tkr_camera original, tkr_box bounds, tkr_orbit *orbit);

#endif
