/* The game's horde, with its dead replaced. */
#include "game/content/horde.h"
#include "game/sim/turn.h"
#include "tests/bench/bench.h"

enum {
    WARM_UP_TURNS = 5,
};

double measure_crowd(int creatures, int turns)
{
    printf("A crowd of %d\n", creatures);
    double start = cpu_time();
    Game *game = must_open((GameOptions){.horde = creatures, .seed = 1});
    print_row("making it", (cpu_time() - start) / 1e6, "ms");
    World *world = game_world(game);

    BtRandom random = {1};
    double *samples = bt_allocate(turns, sizeof *samples);
    for (int turn = -WARM_UP_TURNS; turn < turns; turn++) {
        start = cpu_time();
        world_play_turn(world, (Action){.kind = ACTION_WAIT});
        horde_top_up(world, creatures, &random);
        samples[turn < 0 ? 0 : turn] = cpu_time() - start;
    }
    const double turn_time = median(samples, turns);
    print_row("a turn of the world", turn_time / 1e6, "ms");
    print_row("a creature's share of it", turn_time / creatures, "ns");
    free(samples);
    game_close(game);
    return turn_time / creatures;
}
