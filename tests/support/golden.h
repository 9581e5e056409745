/* Golden files: what a test printed when its behaviour was last known to be right. */
#ifndef TESTS_SUPPORT_GOLDEN_H
#define TESTS_SUPPORT_GOLDEN_H

/* Fails at the first line that differs from tests/golden/NAME.txt. Under `make golden` it rewrites
 * that file instead. */
void assert_golden(const char *name, const char *text);
/* Fails at the first line that differs, and shows only that. */
void assert_same_lines(const char *what, const char *expected, const char *actual);

#endif
