/** @file
 * Support for libraries that are built on Tukor. Such a library can keep state until tkr_close, do
 * work in every frame, have its own handles, and take input before the application sees it.
 * <tukor/tukor.h> does not include this header.
 *
 * The callbacks in this header may make any call except tkr_open, tkr_frame and tkr_close. The
 * memory that these calls return has the same alignment as memory from malloc. On some platforms,
 * that is not enough for a `mat4`.
 */
#ifndef TUKOR_EXTENSION_H
#define TUKOR_EXTENSION_H

#include <tukor/handle.h>
#include <tukor/input.h>

struct GLFWwindow;

TKR_BEGIN_DECLS

/**
 * Describes an extension. Tukor identifies the extension by the address of this struct. Any
 * callback may be NULL.
 *
 * Lifetime: it must last until tkr_close, so make it static.
 */
typedef struct tkr_extension {
    size_t state_size; ///< The bytes of state that Tukor keeps for it.
    /// An extension with a higher layer starts a frame earlier and ends it later, so it is on top.
    int layer;
    /// Called at the end of tkr_frame, when the input is read and the screen is cleared.
    void (*frame_start)(void *state);
    /// Called before the screenshot and the buffer swap. It may draw.
    void (*frame_end)(void *state);
    /// Called at the start of tkr_close, while every handle is still valid.
    void (*close)(void *state);
} tkr_extension;

/**
 * Returns an extension's state. The first call after tkr_open starts the extension, with a state
 * that is filled with zeros. For the frame that is in progress, the extension then gets a
 * `frame_end` but no `frame_start`.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL; TKR_CODE_WRONG_STATE if the first call comes while
 * tkr_close destroys the handles. It returns NULL after any error.
 * Lifetime: the state keeps its address until the end of tkr_close, when every handle has been
 * destroyed.
 */
TKR_API void *tkr_extension_get_state_(tkr_site site, const tkr_extension *extension);
#define tkr_extension_get_state(...) tkr_extension_get_state_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a type of handle. Tukor identifies the type by the address of this struct. Put each id
 * in a struct of your own, `struct { tkr_id id; }`, so that you can pass it to tkr_ok and
 * tkr_destroy.
 *
 * Lifetime: it must last until tkr_close, so make it static.
 */
typedef struct tkr_handle_type {
    const char *name; ///< What messages call it, such as "emitter".
    size_t data_size; ///< The bytes of data that each handle has.
    /**
     * Frees whatever the data holds. It may be NULL. tkr_close calls it before Tukor's own handles
     * are destroyed. The handles of other extensions may already be destroyed, so test them with
     * tkr_ok.
     */
    void (*destroy)(void *data);
} tkr_handle_type;

/**
 * The id that a constructor returns after it has reported an error. Other calls ignore this id, and
 * give no message.
 */
#define TKR_FAILED_ID ((tkr_id)1)

/**
 * Makes a handle whose data is filled with zeros.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `type` or its name is NULL; TKR_CODE_WRONG_STATE while tkr_close
 * destroys the handles. It returns TKR_FAILED_ID after any error.
 */
TKR_API tkr_id tkr_handle_new_(tkr_site site, const tkr_handle_type *type);
#define tkr_handle_new(...) tkr_handle_new_(TKR_HERE, __VA_ARGS__)

/**
 * Returns a handle's data, or NULL if it is not a valid handle of that type.
 *
 * Errors: TKR_CODE_EMPTY_HANDLE; TKR_CODE_STALE_HANDLE; TKR_CODE_BAD_ARGUMENT for another type.
 * Lifetime: the data keeps its address until the handle is destroyed.
 */
TKR_API void *tkr_handle_get_data_(tkr_site site, const tkr_handle_type *type, tkr_id handle);
#define tkr_handle_get_data(...) tkr_handle_get_data_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the next valid handle of a type, in no particular order. Pass 0 to get the first one. A
 * result of 0 means that there are no more. `previous` may be a handle that you have just
 * destroyed.
 *
 * Errors: none.
 */
TKR_API tkr_id tkr_handle_next(const tkr_handle_type *type, tkr_id previous);

/**
 * Takes this frame's mouse input away from the application, for example because the cursor is over
 * a panel. Later queries see no buttons, no motion and no wheel. A button that was held counts as
 * released, until the user presses it again. Call this from `frame_start`, after you have read the
 * input yourself.
 *
 * Errors: none.
 */
TKR_API void tkr_claim_mouse(void);

/**
 * Takes this frame's keys and typed text, in the same way as tkr_claim_mouse takes the buttons.
 *
 * Errors: none.
 */
TKR_API void tkr_claim_keyboard(void);

/**
 * Tells whether a button is down, even if the mouse was claimed. The extension that claimed the
 * mouse can use this to follow a drag.
 *
 * Errors: none. It returns false for a number that is not a button.
 */
TKR_API bool tkr_peek_button(tkr_button button);

/**
 * The same as tkr_peek_button, for a key.
 *
 * Errors: none. It returns false for a number that is not a key.
 */
TKR_API bool tkr_peek_key(tkr_key key);

/**
 * Returns Tukor's GLFW window. It returns NULL if Tukor is headless, attached to another context,
 * on the web or not open. If you set a GLFW input callback, it must call the callback that it
 * replaces. You are free to use the window's user pointer.
 *
 * Errors: none.
 * Lifetime: the result is valid until tkr_close.
 */
TKR_API struct GLFWwindow *tkr_get_glfw_window(void);

TKR_END_DECLS

#endif
