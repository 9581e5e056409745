/* A table that spreads and fades over a level, against the same loop on a plain array. */
#include "tests/bench/bench.h"

#include "game/sim/rules/turn.h"
#include "game/sim/world/tables.h"

#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 9,
    WIDTH = 64,
    HEIGHT = 26,
    TURNS = 500,
};

static const double spread = 0.99, fade = 0.999;

static Game *open_level(void)
{
    BtText text = {0};
    bt_text_format(&text,
                   "{\"creature\": {}, \"tables\": {\"heat\": {\"default\": 0, \"spread\": %g, "
                   "\"fade\": %g}}, \"root\": {\"type\": \"wait\"}}",
                   spread, fade);
    free(write_temporary("mapper.json", &text));
    bt_text_add(&text, "{\"legend\": {\"m\": {\"creature\": \"mapper\"}}, \"rows\": [");
    for (int y = 0; y < HEIGHT; y++) {
        bt_text_add(&text, y > 0 ? "\", \"" : "\"");
        for (int x = 0; x < WIDTH; x++) {
            const bool is_wall =
                x % (WIDTH - 1) == 0 || y % (HEIGHT - 1) == 0 || (x % 9 == 0 && y % 5 != 2);
            bt_text_add(&text, is_wall ? "#" : x == 1 && y == 1 ? "m" : ".");
        }
    }
    bt_text_add(&text, "\"]}");
    char *path = write_temporary("heat.json", &text);
    Game *game = must_open((GameOptions){.map_path = path});
    free(path);
    return game;
}

static void turn_by_hand(const Level *level, double heat[HEIGHT][WIDTH])
{
    double old[HEIGHT][WIDTH];
    memcpy(old, heat, sizeof old);
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - 1; x++) {
            if (level->terrain[y * WIDTH + x] == TERRAIN_WALL)
                continue;
            double highest = 0;
            for (int row = y - 1; row <= y + 1; row++) {
                for (int column = x - 1; column <= x + 1; column++)
                    highest = old[row][column] > highest ? old[row][column] : highest;
            }
            const double next =
                (spread * highest > old[y][x] ? spread * highest : old[y][x]) * fade;
            heat[y][x] = next > 0.001 ? next : 0;
        }
    }
}

/* In both, a source moves along a row, so that some cells are raised on every turn. */
static Cell source_on(int turn)
{
    return cell_at(1 + turn % (WIDTH - 2), 2);
}

void measure_tables(Goals *goals)
{
    Game *game = open_level();
    World *world = game_world(game);
    Table *table = own_tables(world, world->actors.items).items;
    double heat[HEIGHT][WIDTH] = {0};
    double by_hand[ROUNDS];
    double as_table[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double start = cpu_time();
        for (int turn = 0; turn < TURNS; turn++) {
            heat[source_on(turn).y][source_on(turn).x] = 100;
            turn_by_hand(world_level(world), heat);
        }
        const double middle = cpu_time();
        for (int turn = 0; turn < TURNS; turn++) {
            table_put(table, bt_place(source_on(turn)), (BtBelief){bt_number(100)}, bt_number(0));
            world_play_turn(world, (Action){ACTION_NONE});
        }
        by_hand[round] = (middle - start) / TURNS;
        as_table[round] = (cpu_time() - middle) / TURNS;
    }
    require(table->count > WIDTH * HEIGHT / 2, "the table covers the level");
    for (int i = 0; i < table->count; i++) {
        const Cell cell = table->indexes[i].place;
        require(table->beliefs[i].value.number == heat[cell.y][cell.x],
                "the table equals the array");
    }

    puts("A turn of a table that spreads and fades over 64x26 cells (both give the same)");
    print_row("by hand", median(by_hand, ROUNDS) / 1000, "us");
    print_row("as a table", median(as_table, ROUNDS) / 1000, "us");
    goals->table_vs_hand = median(as_table, ROUNDS) / median(by_hand, ROUNDS);
    game_close(game);
}
