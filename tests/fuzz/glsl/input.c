// Makes shaders from a fuzzer's input.
#include "input.h"

#include "base/message.h"

#include <stdio.h>
#include <stdlib.h>

static size_t error_count;

static void count_error(const tkr_message *message, void *user_data) {
    (void)user_data;
    CHECK(message->file[0] && message->text[0] && message->line >= 0);
    error_count++;
}

size_t take_error_count(void) {
    const size_t count = error_count;
    error_count = 0;
    tkr__reset_messages();
    return count;
}

void fail_check(const char *condition) {
    fprintf(stderr, "check failed: %s\n", condition);
    abort();
}

// With no separator in a quoted name, an #include reaches only the other stage or a stock shader.
static void confine_includes(char *text) {
    for (char *at = strchr(text, '"'); at; at = strchr(at, '"'))
        for (; *at && *at != '\n'; at++)
            if (strchr("/\\:", *at))
                *at = '_';
}

static const char *cut_part(char **rest) {
    char *part = *rest;
    *rest += strcspn(part, "@");
    if (**rest)
        *(*rest)++ = '\0';
    return part;
}

struct fuzz_input open_input(const uint8_t *data, size_t size) {
    static const char *const defines[] = {"N=3"};
    tkr_set_message_callback(count_error, NULL);
    char *rest = tkr__allocate(size + 1, 1);
    CHECK(rest);
    if (size > 0)
        memcpy(rest, data, size);
    confine_includes(rest);

    struct fuzz_input input = {.storage = rest};
    const unsigned options = (unsigned char)*cut_part(&rest);
    input.request = (struct shader_request){
        .paths = {"no such folder/a.vert", "no such folder/a.frag"},
        .defines = defines,
        .define_count = COUNT_OF(defines),
        .is_es = options & 1U,
        .accepts_es = options & 2U,
        .row_vectors = options & 4U,
        .common_names = options & 8U,
    };
    input.row_vectors = options & 4U;
    input.request.texts[STAGE_VERTEX] = cut_part(&rest);
    input.request.texts[STAGE_FRAGMENT] = cut_part(&rest);
    input.log = rest;
    return input;
}

void close_input(struct fuzz_input *input) {
    tkr__free(input->storage);
    take_error_count();
    CHECK(tkr__memory_probe.live_blocks == 0);
}
