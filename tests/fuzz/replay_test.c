/* Replays the inputs that once broke something, and one good one for each target. A name that
 * starts with "good" must be accepted, and any other refused. */
#include "ai/base/file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/testing.h"

#include <glob.h>
#include <unistd.h>

static void replay(const char *name, FuzzTarget *target)
{
    glob_t inputs;
    assert_int_equal(glob(text_of("tests/fuzz/inputs/%s/*", name), 0, NULL, &inputs), 0);
    alarm(100); // some of them hung
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        const char *path = inputs.gl_pathv[i];
        const BtFileContent content = bt_file_read(path, 1);
        const bool is_accepted =
            target((const uint8_t *)keep(content.bytes), (size_t)content.length);
        if (is_accepted != (strncmp(bt_path_name(path), "good", strlen("good")) == 0))
            fail_msg("%s was %s", path, is_accepted ? "accepted" : "refused");
    }
    globfree(&inputs);
}

static void trees(void **state)
{
    replay("tree", fuzz_tree);
}

static void expressions(void **state)
{
    replay("expression", fuzz_expression);
}

static void maps(void **state)
{
    replay("map", fuzz_map);
}

static void saves(void **state)
{
    replay("save", fuzz_save);
}

static void things(void **state)
{
    replay("thing", fuzz_thing);
}

static void vocabularies(void **state)
{
    replay("nodes", fuzz_nodes);
}

static void recordings(void **state)
{
    replay("recording", fuzz_recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees),      cmocka_unit_test(expressions), cmocka_unit_test(maps),
        cmocka_unit_test(saves),      cmocka_unit_test(things),      cmocka_unit_test(vocabularies),
        cmocka_unit_test(recordings),
    };
    return RUN_TESTS(tests);
}
