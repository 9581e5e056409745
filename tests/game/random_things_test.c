/* Things that are generated from a seed play, rewind and save alike. */
#include "game/timeline/timeline.h"
#include "tests/support/dump.h"
#include "tests/support/random_things.h"

static void random_things_rewind_and_save_to_the_same_game(void **state)
{
    enum {
        SAVED_TURN = 5,
        LAST_TURN = 10
    };
    const char *more = getenv("SESSIONS");
    const long seeds = more ? strtol(more, NULL, 10) : 40;
    int finished = 0;
    BtText saved = {0};
    for (long seed = 1; seed <= seeds; seed++) {
        BtRandom random = {(uint64_t)seed};
        write_any_things(&random);
        Game *game = things_start(ROOM_OF_THINGS);
        play_with_things(game, 0, SAVED_TURN);
        assert_null(game_save(game, scratch_path("random-save.json")));
        const char *middle = keep(dump_world(game_world(game)));
        bt_text_add(&saved, middle);
        play_with_things(game, SAVED_TURN, LAST_TURN);
        const char *end = keep(dump_world(game_world(game)));
        const int32_t last = game_world(game)->turn;
        finished += last == LAST_TURN;

        timeline_seek(game->timeline, 0);
        timeline_seek(game->timeline, last);
        assert_string_equal(keep(dump_world(game_world(game))), end);
        game = scene_open_with((GameOptions){.save_path = scratch_path("random-save.json")});
        assert_string_equal(keep(dump_world(game_world(game))), middle);
        play_with_things(game, SAVED_TURN, LAST_TURN);
        assert_string_equal(keep(dump_world(game_world(game))), end);
    }
    assert_in_range(finished, seeds / 4, seeds);
    const char *dumps = keep(bt_text_take(&saved));
    for (char *name = strtok(text_of("fleeting entry.index " FIELDS_OF_THINGS), " "); name;
         name = strtok(NULL, " "))
        assert_contains(dumps, text_of("\n%s ", name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_things_rewind_and_save_to_the_same_game),
    };
    return RUN_TESTS(tests);
}
