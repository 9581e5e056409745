/* The scenes of maps/classics pass their own tests, and fail them without their ideas. */
#include "game/files/folders.h"
#include "tests/support/testing.h"

#define CLASSICS "maps/classics/"

static void each_classic_shows_its_idea(void **state)
{
    const Ran ran = RUN("test", CLASSICS, "tests/classics");
    assert_lacks(ran.out, "FAILED");
    assert_contains(ran.out, "14 passed, 0 failed");
}

static const struct {
    const char *map, *file, *with, *without;
} ideas[] = {
    {"01-four-ghosts", "four-ghosts/sly", "+ 4 *", "+ 0 *"},
    {"01-four-ghosts", "four-ghosts/pincer", "2 * (player + 2 * heading(player)) - pack.blunt",
     "place(player)"},
    {"01-four-ghosts", "four-ghosts/timid", "> 6", "> 0"},
    {"01-four-ghosts", "four-ghosts/steer", "-sqrt(", "sqrt("},
    {"02-the-manor", "manor/warden", "and not it.lit", "and false"},
    {"02-the-manor", "manor/warden", "\"apart\": \"min(", "\"apart\": \"0 * min("},
    {"03-the-squad", "squad/trooper",
     "\"pack.token['pin'] == self or pack.token['flank'] == self\"", "\"true\""},
    {"03-the-squad", "squad/trooper", "\"apart\": 3", "\"apart\": 0"},
    {"03-the-squad", "squad/trooper", "\"needs\": [\"hidden\"], ", ""},
    {"04-the-household", "household/furniture", "\"feeds\", ", ""},
    {"04-the-household", "household/lodger", "it.rests * curve", "0 * curve"},
    {"05-the-lich", "lich/lich", "\"windup\": 2", "\"windup\": 0"},
    {"05-the-lich", "lich/lich", "max_hp / 3", "0"},
    {"06-the-director", "director/director", ">= 60", ">= 600"},
    {"06-the-director", "director/offstage", " and not in_view(it, player)", ""},
    {"07-the-flock", "flock/starling", "\"alignment\": 2", "\"alignment\": 0"},
    {"07-the-flock", "flock/starling", "\"cohesion\": 3", "\"cohesion\": 0"},
    {"08-the-meadow", "meadow/fox", "energy + 18", "energy + 60"},
    {"08-the-meadow", "meadow/hare", "\"energy >= 25\"", "false"},
    {"09-the-anthill", "anthill/ant", "\"percent\": 25", "\"percent\": 0"},
    {"09-the-anthill", "anthill/ant", "\"fade\": 0.98 },", "\"fade\": 1 },"},
    {"10-four-minds", "four-minds/utility", "thirst / distance(well)", "0"},
    {"10-four-minds", "four-minds/planner", "\"needs\": [\"axe\"], ", ""},
};

static void each_classic_fails_without_its_idea(void **state)
{
    assert_int_equal(RUN_OTHER("/bin/cp", "-R", CLASSICS, scratch_path("classics")).status, 0);
    for (int i = 0; i < BT_COUNT(ideas); i++) {
        const char *path = scratch_path(text_of("classics/%s.json", ideas[i].file));
        const char *whole = read_file(path);
        write_file(path, replaced(whole, ideas[i].with, ideas[i].without));
        const Ran ran = RUN("test", scratch_path(text_of("classics/%s.json", ideas[i].map)));
        assert_contains(text_of("without %s: %s%s", ideas[i].with, ran.err, ran.out),
                        "FAILED on turn");
        write_file(path, whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_classic_shows_its_idea),
        cmocka_unit_test(each_classic_fails_without_its_idea),
    };
    return RUN_TESTS(tests);
}
