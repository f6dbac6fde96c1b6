// Reads any bytes as a material file, and checks all that the loader then relies on.
#include "../asset/harness.h"

#include "base/io/encoding.h"
#include "base/io/json_writer.h"
#include "base/io/number.h"
#include "content/material_file/document.h"

#include <math.h>

static void check_spelling(double number) {
    struct json_writer writer = {0};
    tkr__json_number(&writer, NULL, number);
    double read = 0;
    const char *end = tkr__parse_double(tkr__text_view(&writer.text), &read);
    CHECK(!isfinite(number) || (end && *end == '\0'));
    CHECK(!isfinite(number) || read == number || (float)read == (float)number);
    tkr__text_free(&writer.text);
}

static void check_record(const struct provider_record *record) {
    ARRAY_EACH (const struct document_entry, entry, &record->entries) {
        CHECK(entry->name && entry->line > 0);
        CHECK((entry->numbers.count > 0) != (entry->path_count > 0));
        CHECK(entry->path_count <= 1 || entry->path_count == 6);
        CHECK(entry->rows == 0 || entry->numbers.count % entry->rows == 0);
        CHECK(entry->options.wrap <= TKR_WRAP_MIRROR &&
              entry->options.filter <= TKR_FILTER_NEAREST);
        for (int i = 0; i < entry->path_count; i++)
            CHECK(strlen(entry->paths[i]) > 0);
        ARRAY_EACH (const double, number, &entry->numbers)
            check_spelling(*number);
    }
}

static void check_document(const struct document *document) {
    const enum stage first = document->paths[STAGE_COMPUTE] || document->texts[STAGE_COMPUTE]
                                 ? STAGE_COMPUTE
                                 : STAGE_VERTEX;
    CHECK(document->paths[first] || document->texts[first]);
    ARRAY_EACH (const tkr_alias, alias, &document->aliases)
        CHECK(*alias->name && *alias->target);
    const tkr_pipeline *pipeline = &document->pipeline;
    CHECK(pipeline->blend <= TKR_BLEND_MULTIPLY && pipeline->depth_test <= TKR_DEPTH_ALWAYS);
    CHECK(pipeline->cull <= TKR_CULL_FRONT && isfinite(pipeline->depth_bias));
    CHECK(isfinite(document->bounds_padding));
    check_record(&document->program);
    check_record(&document->material);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct file file = copy_as_file(data, size);
    struct document document = {0};
    const bool was_read = tkr__text_decode(&file) && tkr__document_read(&document, &file);
    if (was_read)
        check_document(&document);
    tkr__document_free(&document);
    tkr__file_free(&file);
    end_run(was_read);
    return 0;
}
