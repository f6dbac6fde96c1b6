/** @file
 * The macros that every other header needs: they export symbols and record where a call was made.
 *
 * A call that can report a message is a macro, `tkr_name(...)`. The macro calls a function,
 * `tkr_name_`, whose first argument is the call site: the file and line of the call. In your own
 * code, use the macro. Call the function only to pass on the site of your own caller, as a wrapper
 * library would.
 */
#ifndef TUKOR_API_H
#define TUKOR_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TKR_BUILDING)
#define TKR_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TKR_API __attribute__((visibility("default")))
#else
#define TKR_API
#endif

// For an exported variable. Microsoft's linker finds a function in a DLL by itself, but a variable
// only if it is marked; MinGW's finds both. A program that links Tukor statically defines
// TKR_STATIC.
#if defined(_MSC_VER) && !defined(TKR_BUILDING) && !defined(TKR_STATIC)
#define TKR_DATA_ __declspec(dllimport) extern
#else
#define TKR_DATA_ TKR_API extern
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define TKR_PRINTF_(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__) || defined(__clang__)
#define TKR_PRINTF_(text, first) __attribute__((format(printf, text, first)))
#else
#define TKR_PRINTF_(text, first)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define TKR_MAY_BE_UNUSED_ __attribute__((unused))
#else
#define TKR_MAY_BE_UNUSED_
#endif

#ifdef __cplusplus
#define TKR_BEGIN_DECLS extern "C" {
#define TKR_END_DECLS }
#else
#define TKR_BEGIN_DECLS
#define TKR_END_DECLS
#endif

/**
 * Where a call was made, as "file:line".
 *
 * Lifetime: the text must last until tkr_close. The text from TKR_HERE does.
 */
typedef const char *tkr_site;

#define TKR_QUOTE_(text) #text
#define TKR_QUOTE_VALUE_(macro) TKR_QUOTE_(macro)

/** The file and line where this macro is written. */
#define TKR_HERE (__FILE__ ":" TKR_QUOTE_VALUE_(__LINE__))

#endif
