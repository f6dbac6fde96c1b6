// Reporting. Nothing here allocates, so it works when memory has run out.
//
// Whoever finds a fault reports it and returns failure; its callers stay silent. A message that
// repeats an earlier one word for word, from the same place, is dropped.
#ifndef TUKOR_BASE_MESSAGE_H
#define TUKOR_BASE_MESSAGE_H

#include "base/call.h"

#include <tukor/message.h>

// Reports at the site of the public call in progress.
#define tkr__error(...) tkr_report_(tkr__call.site, TKR_ERROR, __VA_ARGS__)
#define tkr__warning(...) tkr_report_(tkr__call.site, TKR_WARNING, __VA_ARGS__)
#define tkr__note(...) tkr_report_(tkr__call.site, TKR_NOTE, __VA_ARGS__)

// Reports a fault inside a shader, model or other file. `line` is 0 if it is not on one line.
void tkr__report_in_file(const char *file, int line, tkr_severity severity, tkr_code code,
                         const char *format, ...) TKR_PRINTF_(5, 6);

// If `condition` is false, reports "<call>: <complaint>" as a bad argument. Yields `condition`.
#define REQUIRE(condition, ...) ((condition) ? true : (tkr__reject_argument(__VA_ARGS__), false))
#define tkr__reject_argument(...) tkr__reject(TKR_CODE_BAD_ARGUMENT, __VA_ARGS__)

// Reports "<call>: <complaint>" as an error of any code. The macro also yields false.
void tkr__reject(tkr_code code, const char *format, ...) TKR_PRINTF_(2, 3);
#define REJECT(...) (tkr__reject(__VA_ARGS__), false)

// True the first time that it sees `key`, a hash: for faults to report once wherever they arise.
bool tkr__first_time(uint64_t key);

// Lets every message be given again, as when a file was saved anew.
void tkr__forget_messages(void);

// What was reported during one attempt at something that may be tried again. Start it zeroed.
struct attempt_log {
    uint64_t attempt;
    size_t counts[TKR_ERROR + 1];
};

// Takes back the last attempt's messages, which leave the current ones and no longer count as a
// failure, and collects the new attempt's until tkr__attempt_end. Attempts do not nest.
void tkr__attempt_begin(struct attempt_log *log);
void tkr__attempt_end(void);

// Messages from a parallel system are held until it ends. This gives the first few of them.
void tkr__release_held_messages(void);

// Whether an error, or under `strict` a warning, was reported since the last reset.
bool tkr__messages_failed(bool strict);
void tkr__reset_messages(void);

#endif
