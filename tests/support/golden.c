#include "tests/support/golden.h"

#include "tests/support/testing.h"

void assert_same_lines(const char *what, const char *expected, const char *actual)
{
    for (int line = 1; *expected || *actual; line++) {
        const int expected_length = (int)strcspn(expected, "\n");
        const int actual_length = (int)strcspn(actual, "\n");
        if (expected_length != actual_length ||
            strncmp(expected, actual, (size_t)actual_length) != 0)
            fail_msg("%s:%d differs.\n  Expected: %.*s\n  Actual:   %.*s", what, line,
                     expected_length, expected, actual_length, actual);
        expected += expected_length + (expected[expected_length] == '\n');
        actual += actual_length + (actual[actual_length] == '\n');
    }
}

void assert_golden(const char *name, const char *text)
{
    const char *path = text_of("tests/golden/%s.txt", name);
    if (getenv("REWRITE_GOLDEN"))
        write_file(path, text);
    assert_same_lines(path, read_file(path), text);
}
