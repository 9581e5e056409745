/* What every test needs: cmocka, scratch files, and the real program. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Runs the tests, then removes the cache folder and frees what was kept. */
#define RUN_TESTS(tests) cmocka_run_group_tests_name(__FILE__, tests, NULL, clean_up)
int clean_up(void **state);

#define assert_contains(text, part) check_contains((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains((text), (part), false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool should, const char *file, int line);

/* Strings from here last until the tests end. */
char *keep(char *owned);
char *text_of(const char *format, ...) BT_PRINTF(1, 2);
/* JSON is easier to read in C with ` for its double quotes. */
char *requote(const char *text);
char *repeated(const char *piece, int times);
/* With the first `old` replaced; it fails the test if there is none. */
char *replaced(const char *text, const char *old, const char *fresh);

char *scratch_path(const char *name);
/* Writes the text as it is, making folders as needed, and gives the path. */
char *write_file(const char *path, const char *text);
/* Writes requote(json) to a scratch file, and gives its path. */
char *scratch_json(const char *name, const char *json);
char *read_file(const char *path);

typedef struct {
    int status; // or minus the signal that ended it
    char *out;
    char *err;
} Ran;

/* The address sanitizer reserves more than any cap allows. */
#if defined(__SANITIZE_ADDRESS__)
#define CAPS_MEMORY false
#elif defined(__has_feature)
#define CAPS_MEMORY (!__has_feature(address_sanitizer))
#else
#define CAPS_MEMORY true
#endif

/* Runs the program with no terminal, and at most 1 GB of memory. */
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
Ran run_program(const char *const *arguments);
/* The same for any other program, whose path comes first. */
#define RUN_OTHER(...) run_command_line((const char *const[]){__VA_ARGS__, NULL})
Ran run_command_line(const char *const *line);

#endif
