/* Each of the dungeon's items does what it says; and a dud in its place does not. */
#include "tests/support/scene.h"

#define THROW "iatllllt"
#define USE "iau"

typedef struct {
    const char *item, *keys, *rows;
    const char *who, *holds; // on turn 4
} Trick;

static const Trick tricks[] = {
    {"noisemaker", THROW, "@=......#e`, `#####.....", "ear", "age(noise) <= 1"},
    {"charm", THROW, "@=..kk", "kobold", "hp < max_hp"},
    {"madcap", THROW, "@=..kk", "kobold", "hp < max_hp"},
    {"disguise", USE, "@=..k.", "kobold", "not enemy"},
    {"flash", THROW, "@=..k.", "kobold", "not enemy"},
    {"lure", "iatlllt", "@=...k", "kobold", "kind(enemy) == 'strawman'"},
    {"poppy", THROW, "@=..k.", "kobold", "body == 'asleep'"},
    {"thunderstone", THROW ".lh", "@.=.e", "ear", "not age(noise) <= 1"},
    {"pepper", "lhiatllt", "@.e", "ear", "has(self, 'sneezing')"},
    {"snuffer", USE, "@=..*.", "sconce", "not lit"},
    {"spyglass", USE, "@#..k.", "player", "sees(place(4, 0))"},
    {"slippers", "lhlh", "@.=e", "ear", "not noise"},
    {"owl_mask", "", "@,,,", "player", "sees(place(3, 0))"},
    {"dirk", "l", "@e", "ear", "hp == 6"},
    {"mail", "", "@k", "player", "hp == 11"},
    {"fang", "l", "@e", "player", "hp == 16"},
};

static Ran try_trick(const Trick *trick, const char *item)
{
    return RUN(
        "test",
        scratch_json("trick.json",
                     text_of("{`rows`: [`%s`], `legend`: {`@`: {`hp`: 15, `carries`: [`%s`]}, `k`: "
                             "{`creature`: `kobold`}, `e`: {`creature`: `ear`}, "
                             "`*`: {`object`: `sconce`}, `,`: {`dark`: true}}, `test`: {`keys`: "
                             "`%s`, `expect`: [{`who`: `%s`, `on`: 4, `that`: `%s`}]}}",
                             trick->rows, item, trick->keys, trick->who, trick->holds)),
        "--trees", scratch_path("extra"));
}

static void each_item_has_its_effect_and_a_dud_has_not(void **state)
{
    scratch_json("extra/ear.json", "{`creature`: {`senses`: {`sight`: 0, `hearing`: 30, `smell`: "
                                   "50}}, `root`: {`type`: `wait`}}");
    scratch_json("extra/dud.json", "{`item`: {`use`: {}, `thrown`: {}}}");
    for (const Trick *trick = tricks; trick < tricks + BT_COUNT(tricks); trick++) {
        const Ran real = try_trick(trick, trick->item);
        assert_contains(text_of("%s: %s%s", trick->item, real.err, real.out), "1 passed");
        const Ran dud = try_trick(trick, "dud");
        assert_contains(text_of("a dud for %s: %s%s", trick->item, dud.err, dud.out),
                        "FAILED on turn 4");
    }
}

static void a_blow_ends_a_disguise_and_the_mindless_cannot_be_charmed(void **state)
{
    Game *game = scene_start("@k=.z", "`legend`: {`@`: {`carries`: [`disguise`, `charm`]}, `k`: "
                                      "{`creature`: `kobold`}, `z`: {`creature`: `zombie`}}");
    scene_press(game, USE "Fl");
    assert_contains(scene_log(game), "You are no longer disguised");
    game = scene_start("@=..z",
                       "`legend`: {`@`: {`carries`: [`charm`]}, `z`: {`creature`: `zombie`}}");
    scene_press(game, THROW);
    assert_contains(scene_log(game), "You throw a charm");
    assert_lacks(scene_log(game), "charmed");
}

static void what_a_spyglass_shows_is_remembered_however_far_off(void **state)
{
    Game *game =
        scene_start("@#............................", "`legend`: {`@`: {`carries`: [`spyglass`]}}");
    assert_false(level_tile(world_level(game_world(game)), (Cell){29, 0})->seen_terrain);
    scene_press(game, USE);
    assert_true(level_tile(world_level(game_world(game)), (Cell){29, 0})->seen_terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_has_its_effect_and_a_dud_has_not),
        cmocka_unit_test(a_blow_ends_a_disguise_and_the_mindless_cannot_be_charmed),
        cmocka_unit_test(what_a_spyglass_shows_is_remembered_however_far_off),
    };
    return RUN_TESTS(tests);
}
