/* Creatures that are walled off from a room, whatever their kind and number, change nothing in it.
 */
#include "ai/base/random.h"
#include "game/sim/rules/actions.h"
#include "game/sim/world/entities.h"
#include "tests/support/golden.h"
#include "tests/support/scene.h"

enum {
    WIDTH = 44,
    YARD_ROWS = 16, // above the room, and again below it
    ROOM_ROWS = 14,
    ROOM_TOP = YARD_ROWS + 1,
    TURNS = 60,
};

#define FIGHT                                              \
    "{`type`: `attack`, `if`: `enemy and beside(enemy)`}," \
    "{`type`: `move_to`, `target`: `enemy`, `while`: `enemy`},"
#define SEARCH                                                                       \
    "{`type`: `move_to`, `target`: `rumor`, `if`: `rumor`},"                         \
    "{`type`: `move_to`, `target`: `noise`, `if`: `noise and distance(noise) > 2`}," \
    "{`type`: `move_to`, `target`: `place(floor(turn / 15) % 2 * 43, 23)`}, {`type`: `wait`}"

static void write_creature(const char *name, const char *body, const char *children)
{
    scene_creature(name, body, text_of("{`type`: `selector`, `children`: [%s]}", children));
}

/* None of them uses luck. */
static void write_residents(void)
{
    write_creature("hunter",
                   "`faction`: `red`, `enemies`: [`blue`], `hp`: 9, `can`: [`open_doors`]",
                   FIGHT SEARCH);
    write_creature("coward", "`faction`: `blue`, `hp`: 5, `senses`: {`hearing`: 40}",
                   "{`type`: `cooldown`, `turns`: 5, `if`: `enemy`, `child`: {`type`: `shout`, "
                   "`text`: `Help`, `about`: `enemy`, `loudness`: 25}},"
                   "{`type`: `flee`, `while`: `enemy`}," SEARCH);
    write_creature("imp", "`faction`: `blue`, `enemies`: [`red`], `hp`: 2", FIGHT SEARCH);
    write_creature("witch",
                   "`faction`: `blue`, `hp`: 12, `on`: {`turn`: {`if`: `turn % 6 == 0`, `does`: "
                   "[{`type`: `spawn`, `creature`: `imp`, `turns`: 14}, {`type`: `spawn`, "
                   "`object`: `web`, `turns`: 9}]}}",
                   SEARCH);
    write_creature(
        "stalker",
        "`faction`: `red`, `enemies`: [`blue`], `hp`: 30, `speed`: 50, `senses`: {`sight`: 5}",
        "{`type`: `set`, `key`: `goal`, `value`: `enemy`, `if`: `enemy and not goal`},"
        "{`type`: `move_to`, `target`: `goal`, `while`: `goal and turn % 8 > 4`}," SEARCH);
}

static void write_strangers(void)
{
    write_creature("crier", "`senses`: {`hearing`: 64}",
                   "{`type`: `shout`, `text`: `Ho`, `loudness`: 60}");
    write_creature("seer", "`senses`: {`all`: true}", "{`type`: `wander`}");
    write_creature("sower",
                   "`on`: {`turn`: {`does`: [{`type`: `terrain`, `name`: `smoke`, `turns`: 3}]}}",
                   "{`type`: `wander`}");
    write_creature("mayfly",
                   "`on`: {`turn`: {`if`: `turn % 7 == 0`, `does`: [{`type`: `spawn`, `creature`: "
                   "`bat`, `turns`: 4}]}}",
                   "{`type`: `wander`}");
}

/* Each stranger has a pack of its own, since a pack's keys pass through walls by design. */
static const char *legend(void)
{
    static const char *const residents[] = {"hunter", "coward", "imp", "witch", "stalker"};
    static const char *const strangers[] = {"crier", "seer",   "sower",  "mayfly",
                                            "bat",   "guard",  "wolf",   "jelly",
                                            "bloat", "spider", "shaman", "goblin"};
    BtText text = {0};
    bt_text_add(&text, "`@`: {`hp`: 900}, `!`: {`item`: `meat`}");
    for (int i = 0; i < BT_COUNT(residents); i++)
        bt_text_format(&text, ", `%d`: {`creature`: `%s`}", i, residents[i]);
    for (int i = 0; i < BT_COUNT(strangers); i++)
        bt_text_format(&text, ", `%c`: {`creature`: `%s`, `pack`: `far`}", 'a' + i, strangers[i]);
    return keep(bt_text_take(&text));
}

/* `percent` of the cells get one of `glyphs`, and the rest are floor. */
static const char *random_rows(BtRandom *random, int rows, const char *glyphs, int percent)
{
    BtText text = {0};
    for (int i = 0; i < rows * WIDTH; i++) {
        const char *choices = bt_random_below(random, 100) < percent ? glyphs : ".";
        bt_text_add_byte(&text, choices[bt_random_below(random, (int)strlen(choices))]);
        bt_text_add(&text, i % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    return keep(bt_text_take(&text));
}

static void note_activation(void *context, World *world, Actor *actor, const ActorHistory *history,
                            TurnReport report)
{
    if (actor->at.y < ROOM_TOP || actor->at.y >= ROOM_TOP + ROOM_ROWS)
        return;
    bt_text_format(context, "%d %s %s at %d,%d hp %d facing %d", world->turn,
                   actor_name(world, actor), action_rules(report.action.kind)->name, actor->at.x,
                   actor->at.y, actor->hp, actor->facing);
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    for (BtKey key = 1; agent.tree && key <= bt_tree_key_count(agent.tree); key++) {
        const BtValue value = bt_board_get(&agent, key).value;
        if (bt_value_has_place(value))
            bt_text_format(context, " %s=%d,%d", bt_key_name(agent.tree, key), value.place.x,
                           value.place.y);
    }
    bt_text_add(context, "\n");
}

static const char *story_of_room(const char *room, const char *yard, const char *settings)
{
    Game *game = scene_start(text_of("%s#\n%s#\n%s", yard, room, yard),
                             text_of("%s `legend`: {%s}", settings, legend()));
    BtText story = {0};
    game->timeline->tracing = TRACING_OFF;
    game->timeline->listener = (Listener){&story, .after_turn = note_activation};
    scene_wait(game, TURNS);
    assert_int_equal(game_world(game)->limits_reached, 0);
    return keep(bt_text_take(&story));
}

static void walled_off_strangers_change_nothing_that_a_creature_does(void **state)
{
    write_residents();
    write_strangers();
    const int rooms = getenv("ROOMS") ? (int)strtol(getenv("ROOMS"), NULL, 10) : 12;
    for (int seed = 0; seed < rooms; seed++) {
        BtRandom random = {bt_mix((uint64_t)seed)};
        const char *room =
            replaced(random_rows(&random, ROOM_ROWS, "################++;=!001234", 20), ".", "@");
        const char *settings = seed % 3 == 2 ? "`tiers`: {`near`: 6, `far`: 99, `every`: 3}," : "";
        // The first yards hold over 1,000.
        const char *yard =
            random_rows(&random, YARD_ROWS, seed == 0 ? "aeeeeeefg" : "+abcdefghijkl",
                        seed == 0 ? 80 : 1 + seed % 8);
        const char *alone = story_of_room(room, repeated("#\n", YARD_ROWS), settings);
        assert_contains(alone, "attack");
        assert_same_lines(text_of("room %d", seed), alone, story_of_room(room, yard, settings));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walled_off_strangers_change_nothing_that_a_creature_does),
    };
    return RUN_TESTS(tests);
}
