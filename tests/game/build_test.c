/* What the Makefile and the program in a source folder must put up with. */
#include "ai/base/memory.h"
#include "tests/support/testing.h"

static void a_built_source_folder_that_is_copied_uses_the_trees_beside_it(void **state)
{
    write_file(scratch_path("copy/game/main.c"), "");
    write_file(scratch_path("copy/build/flags"), "");
    scratch_json("copy/trees/rat.json", "{`creature`: {`hp`: 77}, `root`: {`type`: `wait`}}");
    const char *program = scratch_path("copy/build/bestiary");
    assert_int_equal(RUN_OTHER("cp", BESTIARY_PROGRAM, program).status, 0);
    const char *map =
        scratch_json("hole.json", "{`rows`: [`r`], `legend`: {`r`: {`creature`: `rat`}}}");
    assert_contains(RUN_OTHER(program, "run", map, "--turns", "1", "--trace").out, "\"hp\": 77");
}

/* macOS ships GNU make 3.81. */
static void the_makefile_uses_nothing_that_came_later(void **state)
{
    static const char *const later[] = {
        " private ", "undefine ", ".ONESHELL", ".RECIPEPREFIX", ".SHELLFLAGS", "$(file ",
        " != ",      "::=",       "&:",        "$(let "};
    for (int i = 0; i < BT_COUNT(later); i++)
        assert_lacks(read_file("Makefile"), later[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_source_folder_that_is_copied_uses_the_trees_beside_it),
        cmocka_unit_test(the_makefile_uses_nothing_that_came_later),
    };
    return RUN_TESTS(tests);
}
