// Each line is a member's name: it is parsed, looked up, set and reported like one from a user.
#include "base/message.h"
#include "uniform/values.h"

#include <stdlib.h>

static void check(bool condition) {
    if (!condition)
        abort();
}

static void ignore(const tkr_message *message, void *user_data) {
    (void)message;
    (void)user_data;
}

static struct layout *make_layout(void) {
    static const struct provider_class class = {.kind = TKR_PROVIDER_MATERIAL};
    static const char *const names[] = {"material.color", "material.ramp", "material.grid[1]",
                                        "material.fill[1].fade.steps", "fog.depth"};
    struct interface *program = tkr__interface_new("a program");
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        const struct uniform uniform = {.shader_name = names[i],
                                        .file = "a.frag",
                                        .type = tkr__type_by_name("float"),
                                        .length = i + 1,
                                        .declared_length = i == 2 ? 0 : i + 1,
                                        .is_array = i > 0};
        check(tkr__interface_add(program, uniform, names[i]));
    }
    symbol material = tkr__intern("material");
    struct layout *layout = tkr__layout_for(&class, &(name_list){&material, 1, 1},
                                            &(interface_list){&program, 1, 1}, true);
    tkr__release(&program->resource);
    return layout;
}

static void use_name(struct values *values, const char *name) {
    const struct input input = {.count = 2, .doubles = (const double[]){1, 2}};
    const struct path path = tkr__path_parse(name);
    check(path.length <= strlen(name));
    check(path.index == NO_INDEX || name[path.length] == '[');
    check(!tkr__is_struct_name(name) || !strpbrk(name, ". "));
    const struct element place = tkr__layout_find(values->layout, &path);
    if (place.slot) {
        const char *member = place.slot->uniform->member;
        check(strncmp(name, member, strlen(member)) == 0);
    }
    tkr__values_set(values, name, &input);
    if (strlen(name) % 2)
        check(tkr__values_unset(values, &path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tkr_set_message_callback(ignore, NULL);
    tkr__call.site = TKR_HERE;
    struct layout *layout = make_layout();
    struct values *values = NULL;
    check(tkr__values_adopt(&values, layout));
    char *text = tkr__copy_span(size ? (const char *)data : "", size);
    for (const char *name = strtok(text, "\n"); name; name = strtok(NULL, "\n"))
        use_name(values, name);
    tkr__values_report(values);

    tkr__free(text);
    tkr__values_free(values);
    tkr__release(&layout->resource);
    tkr__free_everything();
    tkr__reset_messages();
    check(tkr__memory_probe.live_blocks == 0);
    return 0;
}
