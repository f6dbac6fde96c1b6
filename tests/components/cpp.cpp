// Components and systems, used from C++.
#include "fields.h"
#include "types.h"

enum class gate_state : uint8_t {
    open,
    shut = 200
};
struct gate {
    gate_state state;
};
TKR_COMPONENT(gate);

bool describe_from_cpp() {
    return DESCRIBE_SAMPLER() &&
           tkr_component_describe(gate,
                                  TKR_ENUM_FIELD(gate, state, gate_state::open, gate_state::shut));
}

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
