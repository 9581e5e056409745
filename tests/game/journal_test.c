/* What the player is told, shown and reminded of: news, effects and the recap. */
#include "game/archive/archive.h"
#include "game/narration/journal.h"
#include "game/save/save.h"
#include "game/timeline/timeline.h"
#include "game/ui/panels/view.h"
#include "tests/support/things.h"

static const char *recap_of(const Game *game)
{
    return keep(recap_text(game_world(game), &game->timeline->journal, game->timeline->position));
}

static void the_log_tells_who_comes_into_view_and_what_lies_here(void **state)
{
    Game *game = scene_start(
        "@$+.r",
        "`legend`: {`$`: {`item`: `gold`, `count`: 3}, `r`: {`creature`: `rat`, `asleep`: true}}");
    scene_press(game, "l");
    assert_string_equal(log_of(game), "You see 3 gold coins here.");
    scene_press(game, "l");
    assert_contains(log_of(game), "The rat comes into view.");
    const char *before = log_of(game);
    scene_press(game, "cl");
    assert_lacks(log_of(game) + strlen(before), "into view");
}

static void the_recap_follows_time_and_outlasts_a_save(void **state)
{
    scene_creature("brute", "`faction`: `a`, `hp`: 99, `attack`: {`damage`: 1}",
                   "{`type`: `attack`}");
    scene_creature("dozer", "`faction`: `a`, `hp`: 99, `senses`: {`sight`: 0, `hearing`: 0}",
                   "{`type`: `wait`}");
    Game *game = scene_start("@..bd\n....d", "`legend`: {`@`: {`carries`: [`charm`]}, `b`: "
                                             "{`creature`: `brute`}, `d`: {`creature`: `dozer`}}");
    scene_press(game, ".iatlllt.");
    const char *recap = recap_of(game);
    assert_string_equal(recap, "Never noticed you, 2 of the 3 that you saw: dozer x2.\nTurned on "
                               "each other: charmed brute against dozer.\n");
    const Message *moments[5];
    assert_int_equal(
        recap_moments(&game->timeline->journal, game->timeline->position, 0, moments, 5), 1);
    assert_int_equal(moments[0]->turn, 2);
    assert_null(game_save(game, scratch_path("recap.json")));
    timeline_seek(game->timeline, 1);
    assert_lacks(recap_of(game), "Turned");
    assert_string_equal(
        recap_of(scene_open_with((GameOptions){.save_path = scratch_path("recap.json")})), recap);
}

/* The kinds of effect that the keys bring about, by their initials. */
static const char *effects_of(Game *game, const char *keys)
{
    View view = {.game = game};
    view_watch_game(&view);
    scene_press(game, keys);
    animations_advance(&view.animations, game_world(game)->turn, 1);
    char *kinds = text_of("%*s", view.animations.list.count, "");
    for (int i = 0; i < view.animations.list.count; i++)
        kinds[i] = "MARHS"[view.animations.list.items[i].kind];
    animations_advance(&view.animations, game_world(game)->turn, 5000000);
    assert_int_equal(view.animations.list.count, 0);
    animations_clear(&view.animations);
    game->timeline->listener = (Listener){0};
    return kinds;
}

static void animations_follow_events_are_brief_and_change_nothing(void **state)
{
    const char *legend = "`legend`: {`@`: {`carries`: [`stone`, `flash`]}, `G`: {`creature`: "
                         "`guard`, `facing`: `west`}}";
    Game *game = scene_start("@.....G", legend);
    assert_string_equal(effects_of(game, "tllllllt"), "MHRSR");
    assert_string_equal(effects_of(game, "iatllllt"), "MA");
    const uint64_t hash = world_hash(game_world(game));
    game = scene_start("@.....G", legend);
    scene_press(game, "tlllllltiatllllt");
    assert_int_equal(world_hash(game_world(game)), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_tells_who_comes_into_view_and_what_lies_here),
        cmocka_unit_test(the_recap_follows_time_and_outlasts_a_save),
        cmocka_unit_test(animations_follow_events_are_brief_and_change_nothing),
    };
    return RUN_TESTS(tests);
}
