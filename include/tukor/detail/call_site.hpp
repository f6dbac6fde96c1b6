// The caller's file and line, for C++ calls that are not macros.
#ifndef TUKOR_DETAIL_CALL_SITE_HPP
#define TUKOR_DETAIL_CALL_SITE_HPP

#include <tukor/api.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace tkr {

class call_site {
  public:
    // When this is a default argument, it gives the file and line of the outer call.
    static call_site here(const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
        return call_site(file, line);
    }

    // Tukor keeps pointers to sites, so the text of each is made once and is never freed.
    tkr_site text() const {
        static record *buckets[bucket_count];
        record *&first = buckets[static_cast<unsigned>(line_) % bucket_count];
        for (const record *known = first; known; known = known->next)
            if (known->file == file_ && known->line == line_)
                return known->text;

        const size_t size = strlen(file_) + sizeof ":-2147483648";
        auto *added = static_cast<record *>(malloc(sizeof(record) + size));
        if (!added)
            return file_;
        char *text = reinterpret_cast<char *>(added + 1);
        snprintf(text, size, "%s:%d", file_, line_);
        *added = record{file_, line_, text, first};
        first = added;
        return text;
    }

  private:
    struct record {
        const char *file;
        int line;
        const char *text;
        record *next;
    };
    static const unsigned bucket_count = 256;

    call_site(const char *file, int line) : file_(file), line_(line) {
    }

    const char *file_;
    int line_;
};

} // namespace tkr

#endif
