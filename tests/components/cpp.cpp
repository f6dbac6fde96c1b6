// Components and systems, used from C++.
#include "types.h"

void use_from_cpp(tkr_scene scene, tkr_object object) {
    tkr_component_add(object, counter, {40});
    paint green = {};
    green.color.y = 1;
    tkr_component_add(object, paint, green);
    tkr_component_bind(paint, color, "tint");

    tkr_system_desc desc = {};
    desc.with[0] = TKR_TYPE(counter);
    desc.run = [](const tkr_chunk *chunk) {
        counter *counters = tkr_chunk_column(chunk, counter);
        for (size_t i = 0; i < chunk->count; i++)
            counters[i].value++;
    };
    tkr_system_run(tkr_system_new(scene, &desc), 0);
    tkr_component_get(object, counter)->value++;
}
