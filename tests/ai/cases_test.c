/* The cases in tests/cases, through the real program. */
#include "tests/support/testing.h"

#include <cJSON.h>
#include <stdio.h>

static void run_engine_case(const cJSON *entry)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name"));
    const char *tree = keep(cJSON_Print(cJSON_GetObjectItem(entry, "tree")));
    const char *arguments[24] = {"dry-run", write_file(scratch_path("case.json"), tree), "--ticks",
                                 text_of("%d", cJSON_GetObjectItem(entry, "ticks")->valueint)};
    int count = 4;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(entry, "set")) {
        arguments[count++] = "--set";
        arguments[count++] = item->valuestring;
    }
    const char *expected = text_of("%s\n", name);
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(entry, "expect")) {
        expected = text_of("%s%s\n", expected, item->valuestring);
    }
    const Ran ran = run_program(arguments);
    assert_string_equal(text_of("%s\n%s%s", name, ran.out, ran.err), expected);
    assert_int_equal(ran.status, 0);
}

static void every_engine_case_gives_its_lines(void **state)
{
    cJSON *cases = cJSON_Parse(read_file("tests/cases/engine.json"));
    assert_true(cJSON_GetArraySize(cases) > 70);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, cases) {
        run_engine_case(entry);
    }
    cJSON_Delete(cases);
}

static char *take_column(char **rest, const char *ends)
{
    char *column = *rest;
    *rest += strcspn(*rest, ends);
    if (**rest)
        *(*rest)++ = '\0';
    return column;
}

static void every_file_case_has_its_outcome(void **state)
{
    char *rest = strchr(read_file("tests/cases/files/expected.tsv"), '\n') + 1;
    int count = 0;
    for (; *rest; count++) {
        const char *path = text_of("tests/cases/files/%s", take_column(&rest, "\t"));
        const bool is_error = strcmp(take_column(&rest, "\t"), "error") == 0;
        const char *line = take_column(&rest, "\t");
        const char *word = take_column(&rest, "\n");
        const Ran ran = RUN("dry-run", path, "--ticks", "3");
        assert_string_equal(ran.out, is_error ? "" : "1 S A=S\n2 S A=S\n3 S B=S\n");
        assert_int_equal(ran.status, is_error);
        assert_int_equal(RUN("check", path).status, is_error);
        if (is_error) {
            assert_contains(ran.err, text_of("%s:%s", path, line));
            assert_contains(strstr(ran.err, "error: "), word);
        }
    }
    assert_int_equal(count, 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_case_gives_its_lines),
        cmocka_unit_test(every_file_case_has_its_outcome),
    };
    return RUN_TESTS(tests);
}
