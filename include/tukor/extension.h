/** @file
 * For libraries built on Tukor: state that lasts until tkr_close, work in every frame, handles of
 * their own, and first claim on input. <tukor/tukor.h> does not include it.
 *
 * The callbacks here may call anything but tkr_open, tkr_frame and tkr_close. Memory from here is
 * aligned as malloc's is, which is too little for a `mat4` on some targets.
 */
#ifndef TUKOR_EXTENSION_H
#define TUKOR_EXTENSION_H

#include <tukor/handle.h>
#include <tukor/input.h>

struct GLFWwindow;

TKR_BEGIN_DECLS

/**
 * Describes an extension; its address is its identity. Any callback may be NULL.
 *
 * Lifetime: it must last until tkr_close, so make it static.
 */
typedef struct tkr_extension {
    size_t state_size; ///< The bytes of state that Tukor keeps for it.
    int layer;         ///< A higher one starts a frame earlier and ends it later, so it is on top.
    void (*frame_start)(void *state); ///< Last in tkr_frame: input is in and the screen is clear.
    void (*frame_end)(void *state);   ///< Before the screenshot and the swap. It may draw.
    void (*close)(void *state);       ///< First in tkr_close, while every handle is still live.
} tkr_extension;

/**
 * Returns an extension's state. The first call after tkr_open starts the extension, with a zeroed
 * state; the frame under way then gets a `frame_end` but no `frame_start`.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL. It returns NULL after any error.
 * Lifetime: the state stays in place until the end of tkr_close, after every handle has gone.
 */
TKR_API void *tkr_extension_get_state_(tkr_site site, const tkr_extension *extension);
#define tkr_extension_get_state(...) tkr_extension_get_state_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a type of handle; its address is its identity. Wrap the ids in a struct of your own,
 * `struct { tkr_id id; }`, and tkr_ok and tkr_destroy take it.
 *
 * Lifetime: it must last until tkr_close, so make it static.
 */
typedef struct tkr_handle_type {
    const char *name; ///< What messages call it, such as "emitter".
    size_t data_size; ///< The bytes of data that each handle has.
    /**
     * Frees what the data holds; may be NULL. tkr_close runs it before Tukor's own handles go.
     * Other extensions' handles may have gone already, so test those with tkr_ok.
     */
    void (*destroy)(void *data);
} tkr_handle_type;

/** What a constructor returns after it has reported an error. Calls ignore it in silence. */
#define TKR_FAILED_ID ((tkr_id)1)

/**
 * Makes a handle, with zeroed data.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `type` or its name is NULL. It returns TKR_FAILED_ID after any
 * error.
 */
TKR_API tkr_id tkr_handle_new_(tkr_site site, const tkr_handle_type *type);
#define tkr_handle_new(...) tkr_handle_new_(TKR_HERE, __VA_ARGS__)

/**
 * Returns a handle's data, or NULL if it is not a live handle of that type.
 *
 * Errors: TKR_CODE_EMPTY_HANDLE; TKR_CODE_STALE_HANDLE; TKR_CODE_BAD_ARGUMENT for another type.
 * Lifetime: the data stays in place until the handle is destroyed.
 */
TKR_API void *tkr_handle_get_data_(tkr_site site, const tkr_handle_type *type, tkr_id handle);
#define tkr_handle_get_data(...) tkr_handle_get_data_(TKR_HERE, __VA_ARGS__)

/**
 * Walks the live handles of a type, in no set order: start with 0, and stop at 0. `previous` may
 * have been destroyed meanwhile.
 *
 * Errors: none.
 */
TKR_API tkr_id tkr_handle_next(const tkr_handle_type *type, tkr_id previous);

/**
 * Takes this frame's mouse input, for a panel under the cursor. Later queries see no buttons,
 * motion or wheel. A button that they had seen held is released, and none is held again before it
 * is pressed anew. Call it from `frame_start`, after reading the input.
 *
 * Errors: none.
 */
TKR_API void tkr_claim_mouse(void);

/**
 * Takes this frame's keys, as tkr_claim_mouse takes the buttons.
 *
 * Errors: none.
 */
TKR_API void tkr_claim_keyboard(void);

/**
 * Tells whether a button is down even if its press was claimed, so that whoever claimed it can
 * follow the drag.
 *
 * Errors: none; false for a number that is no button.
 */
TKR_API bool tkr_peek_button(tkr_button button);

/**
 * The same as tkr_peek_button, for a key.
 *
 * Errors: none; false for a number that is no key.
 */
TKR_API bool tkr_peek_key(tkr_key key);

/**
 * Returns Tukor's window, or NULL if it is headless, attached, on the web or not open. A GLFW
 * input callback that you set must call the one that it replaces. The user pointer is yours.
 *
 * Errors: none.
 * Lifetime: until tkr_close.
 */
TKR_API struct GLFWwindow *tkr_get_glfw_window(void);

TKR_END_DECLS

#endif
