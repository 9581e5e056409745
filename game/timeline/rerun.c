#include "game/timeline/timeline.h"

#include "game/content/meter.h"
#include "game/timeline/comparison.h"

#include <stdlib.h>

static Cells trace_old_route(Timeline *old, ActorId who)
{
    Cells route = {0};
    for (int turn = 0; who && turn < RERUN_TURNS && (turn == 0 || timeline_advance_turn(old));
         turn++) {
        const Actor *actor = world_actor(old->world, who);
        if (actor)
            *BT_PUSH(route) = actor->at;
        if (!meter_show("traced", turn, RERUN_TURNS))
            break;
    }
    meter_hide();
    return route;
}

int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last)
{
    const int32_t turn = timeline->world->turn;
    const bool has_ended_in_rerun =
        timeline->world->outcome != OUTCOME_PLAYING && timeline->has_rerun;
    if (has_ended_in_rerun) // go back to where the reruns began, before the game ended
        return timeline->rerun_turn;
    if (last->has_differed &&
        turn == last->last_turn) // a rerun straight after another covers the same turns
        return last->first_turn;
    return timeline_is_in_past(timeline) ? turn : turn - RERUN_TURNS;
}

static char *verdict_for(const Rerun *rerun, const Difference *difference, const char *aside)
{
    if (difference->text)
        return bt_duplicate_text(difference->text);
    if (meter_is_stopped())
        return bt_format("Stopped at turn %d, with no difference so far.", rerun->last_turn);
    if (rerun->last_turn == rerun->first_turn)
        return bt_format("There is nothing to replay yet. Play some turns first.");
    return bt_format(
        "Nothing differs: turns %d to %d play out the same under the current trees.%s%s",
        rerun->first_turn + 1, rerun->last_turn, aside ? " " : "", aside ? aside : "");
}

/* Moves to `turn`, or to just after the last part of a loaded past that no longer replays (see
 * saved_past.c), if that is later. A rerun replaces everything after its start, so starting before
 * such a part would make the saved present unreachable. */
static void seek_start_of_rerun(Timeline *timeline, int32_t turn)
{
    timeline_seek(timeline, turn);
    if (!timeline_check_past(timeline, timeline->position, timeline->inputs.count))
        return;
    const int earliest = timeline_true_stretch(timeline, timeline->inputs.count).first;
    if (timeline->position < earliest)
        timeline_seek_position(timeline, earliest);
}

void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun)
{
    rerun_release(rerun);
    seek_start_of_rerun(timeline, turn);
    rerun->first_turn = rerun->last_turn = timeline->world->turn;
    if (meter_is_stopped()) {
        rerun->verdict =
            bt_format("Stopped at turn %d, before the rerun began.", rerun->first_turn);
        return;
    }
    Timeline *old = timeline_fork(timeline);
    for (int i = timeline->position; i < timeline->inputs.count; i++)
        *BT_PUSH(old->inputs) = timeline->inputs.items[i];
    timeline_reload_future(timeline, cast);

    Comparison comparison;
    comparison_begin(&comparison, timeline, old);
    Difference difference = {0};
    while (!difference.text && !meter_is_stopped() && timeline_advance_turn(timeline) &&
           timeline_advance_turn(old)) {
        difference = compare_turn(&comparison);
        meter_show("replayed", timeline->position, timeline->inputs.count);
    }
    meter_hide();

    rerun->last_turn = timeline->world->turn;
    rerun->has_differed = difference.text;
    rerun->who = difference.who;
    char *aside = comparison_aside(&comparison);
    rerun->verdict = verdict_for(rerun, &difference, aside);
    free(aside);
    difference_release(&difference);
    comparison_end(&comparison);
    rerun->old_route = trace_old_route(old, rerun->who);
    timeline_destroy(old);
}

void rerun_release(Rerun *rerun)
{
    free(rerun->verdict);
    free(rerun->old_route.items);
    *rerun = (Rerun){0};
}
