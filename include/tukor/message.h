/** @file
 * Messages: what went wrong, where, and what to do about it.
 *
 * They go to stderr unless a callback is set. A message is given once, however often the same
 * line makes the same mistake. Besides the errors that it lists, any call may report
 * TKR_CODE_NOT_OPEN, TKR_CODE_OUT_OF_MEMORY, TKR_CODE_WRONG_STATE (from inside a draw or message
 * callback) or a bad handle.
 */
#ifndef TUKOR_MESSAGE_H
#define TUKOR_MESSAGE_H

#include <tukor/api.h>

TKR_BEGIN_DECLS

/** How much a message matters. */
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
    TKR_CODE_LIMIT = 7,              ///< A limit of Tukor or of the driver was passed.
    TKR_CODE_UNSUPPORTED = 8,        ///< This build or this driver lacks a feature.
    TKR_CODE_NO_DISPLAY = 9,         ///< No window could be opened.
    TKR_CODE_NO_CONTEXT = 10,        ///< There is no usable OpenGL context.
    TKR_CODE_BAD_ENVIRONMENT = 11,   ///< A TUKOR_ variable has a value that means nothing.
    TKR_CODE_MISSING_FILE = 12,      ///< A file was not found.
    TKR_CODE_FILE_ACCESS = 13,       ///< A file could not be read or written.
    TKR_CODE_BAD_TEXT = 14,          ///< A text file is empty or is not text.
    TKR_CODE_BAD_IMAGE = 15,         ///< An image is damaged, or unfit for its use.
    TKR_CODE_BAD_MODEL = 16,         ///< A model file is damaged or has nothing to draw.
    TKR_CODE_BAD_MATERIAL_FILE = 17, ///< A material file is damaged or too new.
    TKR_CODE_SHADER_DIRECTIVE = 18,  ///< An #include, #version or #pragma tukor is wrong.
    TKR_CODE_SHADER_COMPILE = 19,    ///< A shader did not compile.
    TKR_CODE_SHADER_LINK = 20,       ///< Two shaders did not link.
    TKR_CODE_STRUCT_MISMATCH = 21,   ///< A uniform is declared differently in the two stages.
    TKR_CODE_MATRIX_CONVENTION = 22, ///< A shader multiplies its matrices from the other side.
    TKR_CODE_UNKNOWN_UNIFORM = 23,   ///< No program has a uniform of that name.
    TKR_CODE_OPTIMIZED_OUT = 24,     ///< The shader declares the uniform but never uses it.
    TKR_CODE_WRONG_PROVIDER = 25,    ///< The uniform belongs to another provider's struct.
    TKR_CODE_WRONG_TYPE = 26,        ///< A value does not fit the type that the shader declares.
    TKR_CODE_TYPE_CONFLICT = 27,     ///< Two programs give one member different types.
    TKR_CODE_NO_PROVIDER = 28,       ///< Nothing in a draw supplies a struct that a shader reads.
    TKR_CODE_CYCLE = 29,             ///< Something would become its own ancestor.
    TKR_CODE_BAD_COMPONENT = 30,     ///< A component cannot be added or removed there.
    TKR_CODE_MISSING_ATTRIBUTE = 31, ///< A geometry lacks an attribute that a shader reads.
    TKR_CODE_BAD_GEOMETRY = 32,      ///< Vertex or index data does not add up.
    TKR_CODE_FEEDBACK_LOOP = 33,     ///< A draw samples the target that it draws into.
    TKR_CODE_RELOADED = 34,          ///< A changed file was loaded again.
    TKR_CODE_APPLICATION = 35,       ///< Free for the application's own tkr_report calls.
} tkr_code;

/** One message. Its strings last until the callback returns. */
typedef struct tkr_message {
    tkr_severity severity;
    tkr_code code;
    const char *file; ///< The C file of the call, or the shader or other file at fault.
    int line;         ///< 0 if the fault is not on one line.
    const char *text; ///< The cause and the remedy; may span lines.
} tkr_message;

/** Receives messages in place of stderr. It must not call Tukor. */
typedef void (*tkr_message_callback)(const tkr_message *message, void *user_data);

/**
 * Sends messages to `callback`, or to stderr again if it is NULL. Works before tkr_open.
 *
 * Errors: none.
 * Lifetime: the callback and `user_data` stay in use until replaced, even across tkr_close.
 */
TKR_API void tkr_set_message_callback(tkr_message_callback callback, void *user_data);

/**
 * Gives one of the current messages, oldest first, whether or not a callback is set; count up from
 * 0 until it gives false. They are up to 32 of those since the last tkr_close: the mildest make
 * room first, and what was said of a file leaves when a save loads that file again.
 *
 * Errors: none; NULL gives false.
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
 * Errors: none; a number that is no code gives "unknown".
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_code_name(tkr_code code);

/**
 * Reports a message of your own, formatted as by printf. It counts like one of Tukor's.
 *
 * Errors: none.
 */
TKR_API void tkr_report_(tkr_site site, tkr_severity severity, tkr_code code, const char *format,
                         ...) TKR_PRINTF_(4, 5);
#define tkr_report(...) tkr_report_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
