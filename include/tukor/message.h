/** @file
 * Messages: what went wrong, where, and what to do about it.
 *
 * Messages go to stderr unless you set a callback. If the same line makes the same mistake many
 * times, you get the message only once. Besides the errors in its own description, any call may
 * report TKR_CODE_NOT_OPEN, TKR_CODE_OUT_OF_MEMORY, a bad (empty or stale) handle, or
 * TKR_CODE_WRONG_STATE if it is made from inside a draw callback or a message callback.
 */
#ifndef TUKOR_MESSAGE_H
#define TUKOR_MESSAGE_H

#include <tukor/api.h>

TKR_BEGIN_DECLS

/** How serious a message is. */
typedef enum tkr_severity {
    TKR_NOTE,    ///< Nothing is wrong.
    TKR_WARNING, ///< Probably a mistake. Makes tkr_close return nonzero under TUKOR_STRICT=1.
    TKR_ERROR,   ///< The call did not do its job. Makes tkr_close return nonzero.
} tkr_severity;

/** What a message is about. The numbers, and the names from tkr_code_name, never change. */
typedef enum tkr_code {
    TKR_CODE_OUT_OF_MEMORY = 1,      ///< An allocation failed.
    TKR_CODE_NOT_OPEN = 2,           ///< A call came before tkr_open or after tkr_close.
    TKR_CODE_WRONG_STATE = 3,        ///< A call came at a time when it cannot work.
    TKR_CODE_BAD_ARGUMENT = 4,       ///< An argument is NULL, out of range or not finite.
    TKR_CODE_EMPTY_HANDLE = 5,       ///< A handle was never given a value.
    TKR_CODE_STALE_HANDLE = 6,       ///< A handle was destroyed, or is from before tkr_close.
    TKR_CODE_LIMIT = 7,              ///< A limit of Tukor or of the driver was exceeded.
    TKR_CODE_UNSUPPORTED = 8,        ///< This build or this driver lacks a feature.
    TKR_CODE_NO_DISPLAY = 9,         ///< No window could be opened.
    TKR_CODE_NO_CONTEXT = 10,        ///< There is no usable OpenGL context.
    TKR_CODE_BAD_ENVIRONMENT = 11,   ///< A TUKOR_ variable has a value that is not allowed.
    TKR_CODE_MISSING_FILE = 12,      ///< A file was not found.
    TKR_CODE_FILE_ACCESS = 13,       ///< A file could not be read or written.
    TKR_CODE_BAD_TEXT = 14,          ///< A text file is empty or is not text.
    TKR_CODE_BAD_IMAGE = 15,         ///< An image is damaged, or is not suitable for this use.
    TKR_CODE_BAD_MODEL = 16,         ///< A model file is damaged or has nothing to draw.
    TKR_CODE_BAD_MATERIAL_FILE = 17, ///< A material file is damaged or too new.
    TKR_CODE_SHADER_DIRECTIVE = 18,  ///< An #include, #version or #pragma tukor is wrong.
    TKR_CODE_SHADER_COMPILE = 19,    ///< A shader did not compile.
    TKR_CODE_SHADER_LINK = 20,       ///< Two shaders did not link.
    TKR_CODE_STRUCT_MISMATCH = 21,   ///< A uniform is declared differently in the two stages.
    TKR_CODE_MATRIX_CONVENTION = 22, ///< A shader multiplies its matrices from the wrong side.
    TKR_CODE_UNKNOWN_UNIFORM = 23,   ///< No program has a uniform of that name.
    TKR_CODE_OPTIMIZED_OUT = 24,     ///< The shader declares the uniform but never uses it.
    TKR_CODE_WRONG_PROVIDER = 25,    ///< The uniform belongs to another provider's struct.
    TKR_CODE_WRONG_TYPE = 26,        ///< A value does not fit the type that the shader declares.
    TKR_CODE_TYPE_CONFLICT = 27,     ///< Two programs give one member different types.
    TKR_CODE_NO_PROVIDER = 28,       ///< Nothing in a draw supplies a struct that a shader reads.
    TKR_CODE_CYCLE = 29,             ///< Something would become its own ancestor.
    TKR_CODE_BAD_COMPONENT = 30,     ///< A child or a component cannot be used in that way.
    TKR_CODE_MISSING_ATTRIBUTE = 31, ///< A geometry lacks an attribute that a shader reads.
    TKR_CODE_BAD_GEOMETRY = 32,      ///< Vertex or index data is inconsistent or unsuitable.
    TKR_CODE_FEEDBACK_LOOP = 33,     ///< A draw samples the target that it draws into.
    TKR_CODE_RELOADED = 34,          ///< A changed file was loaded again.
    TKR_CODE_APPLICATION = 35,       ///< You may use this code in your own tkr_report calls.
    TKR_CODE_NOT_SEEN = 36,          ///< Under TUKOR_EXPLAIN=1: why an object left no pixel.
    TKR_CODE_BAD_FONT = 37,          ///< A font file is damaged, or is no font.
    TKR_CODE_MISSING_GLYPH = 38,     ///< A font lacks a character of a text.
    TKR_CODE_BAD_SOUND = 39,         ///< A sound file is damaged, or is in another format.
    TKR_CODE_BAD_SCENE_FILE = 40,    ///< A scene file is damaged or too new.
} tkr_code;

/** One message. Its strings last until the callback returns. */
typedef struct tkr_message {
    tkr_severity severity;
    tkr_code code;
    const char *file; ///< The C file of the call, or the file that contains the mistake.
    int line;         ///< 0 if the mistake is not on one particular line.
    const char *text; ///< The cause, and how to fix it. It may have several lines.
} tkr_message;

/** A function that receives messages instead of stderr. It must not call Tukor. */
typedef void (*tkr_message_callback)(const tkr_message *message, void *user_data);

/**
 * Sends messages to `callback`, or to stderr again if it is NULL. You may call this before
 * tkr_open.
 *
 * Errors: none.
 * Lifetime: the callback and `user_data` stay in use until replaced, even across tkr_close.
 */
TKR_API void tkr_set_message_callback(tkr_message_callback callback, void *user_data);

/**
 * Reads one of the current messages, oldest first. Count up from index 0 until the call returns
 * false. This works whether or not a callback is set.
 *
 * Tukor keeps up to 32 of the messages since the last tkr_close. When the list is full, the least
 * serious messages are dropped first. The messages about a file are removed when you save the file
 * and it is reloaded.
 *
 * Errors: none. It returns false for NULL.
 * Lifetime: the strings last until the next call that may report, or tkr_dismiss_messages.
 */
TKR_API bool tkr_message_at(size_t index, tkr_message *message);

/**
 * Empties the list that tkr_message_at reads. The errors still count for tkr_close.
 *
 * Errors: none.
 */
TKR_API void tkr_dismiss_messages(void);

/**
 * Returns the name that follows a message on stderr, such as "unknown-uniform".
 *
 * Errors: none. For a number that is not a code, it returns "unknown".
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_code_name(tkr_code code);

/**
 * Reports a message of your own, formatted as by printf. It affects the result of tkr_close in the
 * same way as Tukor's own messages.
 *
 * Errors: none.
 */
TKR_API void tkr_report_(tkr_site site, tkr_severity severity, tkr_code code, const char *format,
                         ...) TKR_PRINTF_(4, 5);
#define tkr_report(...) tkr_report_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
