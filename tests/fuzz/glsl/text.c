// Loading and reporting: each failure gives exactly one message, and the driver gets only ASCII.
#include "input.h"

#include "base/call.h"
#include "glsl/probe.h"
static void check_loaded(const struct shaders *shaders, const char *log) {
    for (enum stage stage = 0; stage < PAIR_COUNT; stage++) {
        CHECK(strncmp(shaders->texts[stage], "#version ", strlen("#version ")) == 0);
        for (const char *at = shaders->texts[stage]; *at; at++)
            CHECK(*at == '\n' || (*at >= ' ' && *at <= '~'));
        tkr__shaders_report_compile(shaders, stage, log);
        CHECK(take_error_count() == 1);
        tkr__shaders_note_warnings(shaders, stage, log);
        tkr__shaders_note_unwritten(shaders);
        take_error_count();
    }
    const bool is_within_limits = tkr__shaders_check_limits(shaders);
    CHECK(take_error_count() == (is_within_limits ? 0 : 1));
    tkr__shaders_report_link(shaders, log);
    CHECK(take_error_count() == 1);
    tkr__shaders_warn_of_loose_inputs(shaders);
    CHECK(take_error_count() <= 1);

    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms)
        CHECK(uniform->name[0] && uniform->type && (uniform->is_array || uniform->length == 1));
    const struct position_use use = tkr__shaders_position_use(shaders, NULL, 0);
    CHECK(!use.is_cullable || use.convention != CONVENTION_UNSTATED);
}

// Any line either takes a watch, or is refused with one message.
static void check_watch(struct shader_request request, int line) {
    tkr__call = (struct call){"fuzzer", "tkr_program_set_watch"};
    request.watch = &(tkr_watch){.line = line, .expression = "1"};
    struct shaders *shaders = tkr__shaders_load(&request);
    CHECK(take_error_count() == (shaders->failed ? 1 : 0));
    if (!shaders->failed) {
        char *probe = tkr__shaders_probe_text(shaders, STAGE_FRAGMENT);
        CHECK(probe && strstr(probe, "tukor_watch((1))"));
        tkr__free(probe);
    }
    tkr__shaders_free(shaders);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct fuzz_input input = open_input(data, size);
    struct shaders *shaders = tkr__shaders_load(&input.request);
    CHECK(take_error_count() == (shaders->failed ? 1 : 0));
    if (!shaders->failed) {
        check_loaded(shaders, input.log);
        check_watch(input.request, 1 + (int)(size % 8));
    }
    tkr__shaders_free(shaders);
    close_input(&input);
    return 0;
}
