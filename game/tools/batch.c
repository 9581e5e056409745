#include "game/tools/batch.h"

#include "game/timeline/timeline.h"

static void play_seed(void *context, int index, BtText *result)
{
    const Batch *batch = context;
    Game *game = batch->game;
    game_restart(game, batch->plan.first_seed + (uint64_t)index);
    game->timeline->listener.next = coverage_listener(batch->plan.coverage);
    BtText own = {0};
    batch->play(batch->context, game, &own);
    game->timeline->listener = (Listener){0};
    add_bytes(result, &game_world(game)->limits_reached, sizeof(Limits));
    coverage_export(batch->plan.coverage, result);
    bt_text_add_part(result, bt_text_view(&own), own.length);
    bt_text_release(&own);
}

static bool take_seed(void *context, int index, const char *result, int size)
{
    Batch *batch = context;
    Limits limits = 0;
    const char *own =
        coverage_import(batch->plan.coverage, take_bytes(result, &limits, sizeof limits));
    batch->limits |= limits;
    return batch->take(batch->context, index, own, size - (int)(own - result));
}

bool batch_run(Batch *batch)
{
    coverage_watch(batch->plan.coverage, batch->game);
    return jobs_run(
        &(Jobs){"games", batch->plan.seeds, batch->plan.jobs, batch, play_seed, take_seed});
}
