/* Every shipped creature, in generated rooms, against the tormentors of tests/tormentors. */
#include "ai/base/random.h"
#include "tests/support/habits.h"
#include "tests/support/scene.h"

enum {
    WIDTH = 24,
    HEIGHT = 13,
    PILLARS = 9,
    ROOMS = 6, // for each creature and ordeal; ROOMS=N in the environment tries more
    TURNS = 120,
};

/* What is added to a room. Each capital is a tormentor. */
typedef struct {
    const char *name;
    const char *loose;   // these stand anywhere
    const char *in_cell; // the door or the bars of a cell in the wall, and who is behind that
} Ordeal;

static const Ordeal ordeals[] = {
    {"sniped", "S"},      {"between two", "SS"},        {"kited", "K"},
    {"bullied", "B"},     {"hit and run", "G"},         {"through bars", "", "=S"},
    {"decoy", "K", "=D"}, {"door dance", "", "+L"},     {"charmed", "C"},
    {"maddened", "M"},    {"shot by an impostor", "I"}, {"set on fire", "A"},
};

static const char legend[] =
    "`S`: {`creature`: `sniper`}, `K`: {`creature`: `kiter`}, `B`: {`creature`: `bully`},"
    "`G`: {`creature`: `ghost`}, `D`: {`creature`: `decoy`}, `L`: {`creature`: `slammer`},"
    "`C`: {`creature`: `charmer`}, `M`: {`creature`: `maddener`}, `I`: {`creature`: `impostor`},"
    "`A`: {`creature`: `arsonist`}";

typedef struct {
    char rows[HEIGHT][WIDTH + 1];
} Room;

static void put_somewhere(Room *room, BtRandom *random, char glyph)
{
    char *cell = NULL;
    while (!cell || *cell != '.') {
        const int y = bt_random_below(random, HEIGHT);
        cell = &room->rows[y][bt_random_below(random, WIDTH)];
    }
    *cell = glyph;
}

/* The pillars lie on a lattice, so that they shut nothing in. */
static Room generate_room(const Ordeal *ordeal, BtRandom random)
{
    Room room = {0};
    for (int y = 0; y < HEIGHT; y++) {
        memset(room.rows[y], '#', WIDTH);
        if (y > 0 && y < HEIGHT - 1)
            memset(&room.rows[y][3], '.', WIDTH - 4);
    }
    for (int i = 0; i < PILLARS; i++) {
        const int x = 5 + 3 * bt_random_below(&random, 6);
        const int y = 2 + 3 * bt_random_below(&random, 3);
        memset(&room.rows[y][x], '#', 2);
        memset(&room.rows[y + bt_random_below(&random, 2)][x], '#', 2);
    }
    if (ordeal->in_cell) {
        char *row = room.rows[2 + bt_random_below(&random, HEIGHT - 4)];
        row[2] = ordeal->in_cell[0];
        row[1] = ordeal->in_cell[1];
    }
    for (const char *glyph = ordeal->loose; *glyph; glyph++)
        put_somewhere(&room, &random, *glyph);
    put_somewhere(&room, &random, 'x');
    return room;
}

/* In every other room it is tough, so that it lives to show what it does; in the rest, wounds
 * change its mind. */
static const char *write_map(const Species *subject, const Ordeal *ordeal, int seed)
{
    const Room room = generate_room(ordeal, (BtRandom){(uint64_t)seed});
    const uint32_t walks_on = subject->body.stats.walks_on;
    const bool needs_water = walks_on && !(walks_on >> TERRAIN_FLOOR & 1);
    char *rows = "";
    for (int y = 0; y < HEIGHT; y++)
        rows = text_of("%s\n`%s`,", rows, room.rows[y]);
    while (needs_water && strchr(rows, '.'))
        *strchr(rows, '.') = '~';
    return scratch_json(
        "ordeal.json",
        text_of("{`rows`: [%s\n], `feuds`: [[`torment`, `%s`]], `legend`: {%s, `x`: "
                "{`creature`: `%s`, `hp`: %d, `terrain`: `%s`}}}",
                rows, subject->faction, legend, subject->name, seed % 2 ? 1000 : subject->body.hp,
                needs_water ? "water" : "floor"));
}

/* NULL if it bore up. */
static const char *torment(const Species *subject, const Ordeal *ordeal, int seed)
{
    char *folder[] = {keep(path_absolute("tests/tormentors"))};
    const char *map = write_map(subject, ordeal, seed);
    Game *game =
        scene_open_with((GameOptions){.map_path = map,
                                      .seed = (uint64_t)seed,
                                      .tracing = TRACING_ALL,
                                      .tree_folders = &(Paths){.items = folder, .count = 1}});
    HabitWatch watch = {{.swings = 8, .blanks = 8, .blows = 4, .shuts = 6, .betrayals = 1},
                        subject->name};
    watch_habits(&watch, game);
    while (game_world(game)->turn < TURNS && !watch.complaint)
        scene_wait(game, 1);
    return watch.complaint ? text_of("%s, %s, seed %d: %s\n%s", subject->name, ordeal->name, seed,
                                     keep(watch.complaint), read_file(map))
                           : NULL;
}

static void nobody_stands_under_fire_or_dithers_or_is_stuck(void **state)
{
    const int rooms = getenv("ROOMS") ? (int)strtol(getenv("ROOMS"), NULL, 10) : ROOMS;
    ContentStore *content = scene_whole_cast();
    int faults = 0;
    for (int i = PLAYER_SPECIES + 1; i < content->latest.count; i++) {
        const Species *subject = content->latest.items[i];
        for (int j = 0; subject->kind == KIND_CREATURE && j < BT_COUNT(ordeals); j++) {
            const char *complaint = NULL;
            for (int seed = 1; seed <= rooms && !complaint; seed++)
                complaint = torment(subject, &ordeals[j], seed);
            if (complaint)
                fprintf(stderr, "%s\n", complaint);
            faults += complaint != NULL;
        }
    }
    content_destroy(content);
    assert_int_equal(faults, 0);
}

/* Each of the faults, on purpose. */
static void the_sweep_tells_each_kind_of_fault(void **state)
{
    static const struct {
        const char *root;
        int ordeal;
        const char *fault;
    } fools[] = {
        {"{`type`: `wait`}", 3, "still under fire"},
        {"{`type`: `check`, `that`: `hp > 1`}", 7, "stuck"},
        {"{`type`: `selector`, `children`: [{`type`: `follow`, `target`: `home`, `within`: 0},"
         "{`type`: `step`, `target`: `self + place(1, 0)`}]}",
         7, "to and fro"},
        {"{`type`: `selector`, `children`: [{`type`: `open_door`}, {`type`: `move_to`, `target`: "
         "`noise`}]}",
         7, "held at a door"},
        {"{`type`: `selector`, `children`: [{`type`: `attack`, `target`: `attacker`}, {`type`: "
         "`wait`}]}",
         8, "attacks a friend"},
        {"{`type`: `wait`}", 11, "still under fire"},
    };
    for (int i = 0; i < BT_COUNT(fools); i++) {
        scene_creature("fool", "`can`: [`open_doors`]", fools[i].root);
        const Species fool = {.name = "fool", .faction = "fool", .body.hp = 10};
        const char *complaint = NULL;
        for (int seed = 1; seed <= 40 && !complaint; seed++)
            complaint = torment(&fool, &ordeals[fools[i].ordeal], seed);
        assert_contains(complaint ? complaint : "none", fools[i].fault);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_stands_under_fire_or_dithers_or_is_stuck),
        cmocka_unit_test(the_sweep_tells_each_kind_of_fault),
    };
    return RUN_TESTS(tests);
}
