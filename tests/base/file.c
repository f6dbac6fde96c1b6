// Finding, reading and writing files.
#include "suite.h"

#include "base/io/file.h"
#include "base/memory.h"
#include "base/platform/platform.h"

#include <signal.h>
#include <string.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected) {
    struct file file;
    ck_assert(tkr__file_read(&file, path, "note", FILE_SIZE_LIMIT));
    ck_assert_str_eq(file.bytes, expected);
    tkr__file_free(&file);
}

static bool count_entry(const char *name, void *count) {
    *(int *)count += strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    return true;
}

static int count_entries(void) {
    int count = 0;
    ck_assert(tkr__platform_list(".", count_entry, &count));
    return count;
}

START_TEST(the_working_directory_comes_before_the_executable) {
    char *executable = tkr__platform_executable_path();
    ck_assert_ptr_nonnull(executable);
    const char *name = tkr__path_name(executable);
    char *found = tkr__file_locate(name);
    ck_assert_str_eq(found, executable);
    write_text(name, "nearer");
    assert_holds(name, "nearer");
    tkr__free(found);
    tkr__free(executable);
}
END_TEST

START_TEST(an_extension_matches_in_either_case) {
    ck_assert(tkr__path_has_extension("a.b/c.d.PnG", ".png"));
    ck_assert(!tkr__path_has_extension("a.png/c", ".png"));
    ck_assert(!tkr__path_has_extension("c.pn", ".png"));
    ck_assert(!tkr__path_has_extension("c.jpg", ".png"));
    ck_assert(!tkr__path_has_extension("png", ".png"));
}
END_TEST

START_TEST(what_cannot_be_read_is_named_with_the_cause) {
    struct file file;
    ck_assert(!tkr__file_read(&file, "nincs 色.txt", "note", 100));
    expect_error(TKR_CODE_MISSING_FILE, "note \"nincs 色.txt\"", "working directory", "executable");
    ck_assert(!tkr__file_read(&file, "", "note", 100));
    expect_error(TKR_CODE_MISSING_FILE);

    ck_assert_int_eq(mkdir("folder", 0700), 0);
    ck_assert(!tkr__file_read(&file, "folder", "note", 100));
    expect_error(TKR_CODE_FILE_ACCESS, "\"folder\"", "is a folder");
#ifndef _WIN32
    ck_assert(mkfifo("pipe", 0600) == 0 && symlink("loop", "loop") == 0);
    ck_assert(!tkr__file_read(&file, "pipe", "note", 100));
    expect_error(TKR_CODE_FILE_ACCESS, "\"pipe\"", "a pipe");
    ck_assert(!tkr__file_read(&file, "loop", "note", 100));
    expect_error(TKR_CODE_FILE_ACCESS, "\"loop\"", "links");
#endif
    ck_assert(!file.path && !file.bytes);
}
END_TEST

START_TEST(a_file_over_the_limit_is_refused_unread) {
    struct file file;
    write_text("five", "12345");
    ck_assert(tkr__file_read(&file, "five", "note", 5));
    tkr__file_free(&file);
    ck_assert(!tkr__file_read(&file, "five", "note", 4));
    expect_error(TKR_CODE_LIMIT, "\"five\"", "4 bytes");
    ck_assert_int_eq(truncate("five", (off_t)FILE_SIZE_LIMIT + 1), 0);
    ck_assert(!tkr__file_read(&file, "five", "note", FILE_SIZE_LIMIT));
    expect_error(TKR_CODE_LIMIT, "\"five\"", "1024 MiB");
}
END_TEST

#ifndef _WIN32
START_TEST(writing_keeps_links_and_permissions) {
    ck_assert(tkr__file_write("kép 色", "old", 3));
    ck_assert(chmod("kép 色", 0640) == 0 && symlink("kép 色", "link") == 0);
    ck_assert(tkr__file_write("link", "new", 3));
    assert_holds("kép 色", "new");
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("link", &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_int_eq(count_entries(), 2);
}
END_TEST

START_TEST(a_failed_write_leaves_the_old_file) {
    enum {
        ROOM = 1 << 20
    };
    static const char too_much[2 * ROOM];
    write_text("scene", "old");
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, ROOM}), 0);
    ck_assert(!tkr__file_write("scene", too_much, sizeof too_much));
    expect_error(TKR_CODE_FILE_ACCESS, "scene\"", "larger");
    assert_holds("scene", "old");

    ck_assert(!tkr__file_write("no/folder", "", 0));
    expect_error(TKR_CODE_FILE_ACCESS, "no/folder", "folder does not exist");
    ck_assert_int_eq(count_entries(), 1);
}
END_TEST
#endif

START_TEST(the_version_follows_the_contents) {
    struct file_status before;
    struct file_status after;
    ck_assert(tkr__file_write("a", "1", 1) && tkr__platform_status("a", &before));
    ck_assert(tkr__platform_status("a", &after) && after.version == before.version);
    ck_assert(tkr__file_write("a", "2", 1) && tkr__platform_status("a", &after));
    ck_assert(after.version != before.version);
}
END_TEST

static bool write_and_read(const char *path) {
    struct file file = {0};
    const bool is_done =
        tkr__file_write(path, "a\r\n", 3) && tkr__file_read_text(&file, path, "note", 100);
    tkr__file_free(&file);
    return is_done;
}

START_TEST(running_out_of_memory_is_one_error) {
    write_text("note", "");
    fail_each_allocation(write_and_read, "note");
    ck_assert_int_eq(count_entries(), 1);
}
END_TEST

void add_file_tests(Suite *suite) {
    TCase *tests = add_plain_case(suite, "file");
    tcase_add_test(tests, the_working_directory_comes_before_the_executable);
    tcase_add_test(tests, an_extension_matches_in_either_case);
    tcase_add_test(tests, what_cannot_be_read_is_named_with_the_cause);
    tcase_add_test(tests, a_file_over_the_limit_is_refused_unread);
#ifndef _WIN32
    tcase_add_test(tests, writing_keeps_links_and_permissions);
    tcase_add_test(tests, a_failed_write_leaves_the_old_file);
#endif
    tcase_add_test(tests, the_version_follows_the_contents);
    tcase_add_test(tests, running_out_of_memory_is_one_error);
}
