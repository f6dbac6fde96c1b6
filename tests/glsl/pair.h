// What the tests of shader text share.
#ifndef TUKOR_TESTS_GLSL_PAIR_H
#define TUKOR_TESTS_GLSL_PAIR_H

#include "glsl/shaders.h"
#include "support/test.h"

#define CORE "#version 330 core\n"
#define ES "#version 300 es\n"
#define EMPTY_MAIN "void main() {}\n"

#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in:\n%.2000s", part, text)
#define assert_lacks(text, part) \
    ck_assert_msg(!strstr(text, part), "\"%s\" is in:\n%.2000s", part, text)

// Loads a pair, which may fail. It lasts until the next is loaded, or `free_pair`. The files are
// called a.vert and a.frag by default, and a stage with neither path nor text is an empty main.
const struct shaders *load_request(struct shader_request request);
void free_pair(void);

// For a strict desktop driver. NULL is an empty main.
const struct shaders *try_pair(const char *vertex, const char *fragment);
const struct shaders *load_pair(const char *vertex, const char *fragment); // must succeed

// A test case that frees the pair, and then fails if any memory is left.
TCase *add_text_case(Suite *suite, const char *name);

// Rewrites the pair so that what the aliases, or its own names, put into gameObject varies.
bool instance_objects(const struct shaders *shaders, const tkr_alias *aliases, size_t alias_count,
                      struct instancing_request request, struct instanced_shaders *out);

// The uniforms on one line: "vec3 tint, float Fog:levels[2] unread".
const char *list_uniforms(const struct shaders *shaders);

// `head`, then `count` times `opener`, `middle`, `count` times `closer`, and `tail`. The result
// lasts until the next use.
const char *nest(const char *head, const char *opener, size_t count, const char *middle,
                 const char *closer, const char *tail);
void free_nested(void); // for a test that is not in a text case

void add_loading_tests(Suite *suite);
void add_include_tests(Suite *suite);
void add_token_tests(Suite *suite);
void add_uniform_tests(Suite *suite);
void add_report_tests(Suite *suite);
void add_position_tests(Suite *suite);
void add_obstacle_tests(Suite *suite);
void add_robustness_tests(Suite *suite);
void add_limit_tests(Suite *suite);

#endif
