#include "game/timeline/rerun.h"

#include "game/narration/explain.h"
#include "game/sim/rules/consequences.h"
#include "game/timeline/keyframes.h"

#include <assert.h>
#include <string.h>

/* One go or one consequence, in the words by which it is compared. */
typedef struct {
    ActorId who;
    char *name;
    char *deed;   // chose "patrol" and stepped east
    char *extras; // what it said, and what damage it did
    bool is_consequence;
} Act;

/* One version of events. */
typedef struct {
    Timeline *timeline;
    BT_LIST(Act) acts; // of the latest turn
    BtText extras;     // of the go in progress
} Telling;

/* As an act of its own, since a trigger runs outside any go. */
static void note_consequence(Telling *telling, const World *world, const Event *event)
{
    const Cause *cause = &event->cause;
    const Actor *doer = cause->consequence ? world_actor(world, cause->doer) : event->actor;
    assert(doer);
    BtText name = {0};
    BtText what = {0};
    add_actor_phrase(&name, world, doer);
    if (cause->consequence)
        bt_text_format(&what, "had \"%s\" %s ", cause->ability->name,
                       consequence_names[cause->consequence->type]);
    if (event->actor)
        add_actor_phrase(&what, world, event->actor);
    bt_text_format(&what, " at (%d,%d)", event->at.x, event->at.y);
    if (event->kind == EVENT_AFFECTED)
        bt_text_format(&what, ": %s %s", event->verb.it, event->text);
    else if (event->kind == EVENT_STUNNED && event->actor)
        bt_text_format(&what, " until turn %d", event->actor->body_until);
    else if (event->kind != EVENT_APPEARED && event->amount > 0)
        bt_text_format(&what, " by %d", event->amount);
    *BT_PUSH(telling->acts) = (Act){doer->id, bt_text_take(&name), bt_text_take(&what),
                                    bt_duplicate_text(""), .is_consequence = true};
}

static void note_event(void *context, const World *world, const Event *event)
{
    BtText *extras = &((Telling *)context)->extras;
    if (event->cause.consequence || event->kind == EVENT_AFFECTED) {
        note_consequence(context, world, event);
    } else if (event->kind == EVENT_SAID || event->kind == EVENT_SHOUTED) {
        bt_text_separate(extras, " and ");
        bt_text_format(extras, "said \"%s\"", event->text);
    } else if (event->kind == EVENT_HURT) {
        bt_text_separate(extras, " and ");
        bt_text_add(extras, "hit ");
        add_actor_phrase(extras, world, event->actor);
        bt_text_format(extras, " for %d%s", event->amount,
                       event->amount >= event->actor->hp ? ", fatally" : "");
    }
}

static void note_turn_report(void *context, World *world, Actor *actor, const ActorHistory *history,
                             TurnReport report)
{
    Telling *telling = context;
    BtText name = {0};
    BtText deed = {0};
    add_actor_phrase(&name, world, actor);
    if (report.has_thought && history)
        bt_text_format(&deed, "chose \"%s\" and ", actor_history_recent(history, 0)->branch);
    if (report.idle == IDLE_NOT)
        add_deed_phrase(&deed, world, report);
    else
        bt_text_add(&deed, "had no go");
    *BT_PUSH(telling->acts) = (Act){actor->id, bt_text_take(&name), bt_text_take(&deed),
                                    .extras = bt_text_take(&telling->extras)};
}

static void forget_acts(Telling *telling)
{
    for (; telling->acts.count > 0; telling->acts.count--) {
        const Act *act = &telling->acts.items[telling->acts.count - 1];
        free(act->name);
        free(act->deed);
        free(act->extras);
    }
}

static void start_telling(Telling *telling, Timeline *timeline)
{
    *telling = (Telling){.timeline = timeline};
    timeline->listener = (Listener){telling, note_turn_report, note_event};
}

static void end_telling(Telling *telling)
{
    forget_acts(telling);
    free(telling->acts.items);
    bt_text_release(&telling->extras);
    telling->timeline->listener = (Listener){0};
}

/* Gives false if no turn was left to play. */
static bool tell_turn(Telling *telling)
{
    forget_acts(telling);
    const int32_t turn = telling->timeline->world->turn;
    while (telling->timeline->world->turn == turn && timeline_advance(telling->timeline))
        continue;
    return telling->timeline->world->turn > turn;
}

/* How two goes differ, or NULL if they do not. Either may be missing. */
static char *difference(const Act *now, const Act *before, ActorId *who)
{
    const bool is_new = now && now->is_consequence;
    if (is_new != (before && before->is_consequence)) {
        const Act *odd = is_new ? now : before;
        *who = odd->who;
        return bt_format(is_new ? "%s %s; before, that did not happen"
                                : "before, %s %s; now, that does not happen",
                         odd->name, odd->deed);
    }
    if (!now || !before || now->who != before->who) {
        // Goes come in the order of slots, so the lower slot is the one with a go too many.
        const bool is_extra = now && (!before || actor_slot(now->who) < actor_slot(before->who));
        const Act *odd = is_extra ? now : before;
        assert(odd);
        *who = odd->who;
        return bt_format(is_extra ? "%s %s; before, it did not have this go"
                                  : "%s lost a go; before, it %s",
                         odd->name, odd->deed);
    }
    *who = now->who;
    const char *pronoun = strcmp(now->name, "you") == 0 ? "you" : "it";
    if (strcmp(now->deed, before->deed) != 0)
        return bt_format("%s %s; before, %s %s", now->name, now->deed, pronoun, before->deed);
    if (strcmp(now->extras, before->extras) != 0)
        return bt_format("%s %s; before, %s %s", now->name,
                         *now->extras ? now->extras : "said nothing", pronoun,
                         *before->extras ? before->extras : "said nothing");
    return NULL;
}

static bool find_difference(const Telling *now, const Telling *before, Rerun *rerun)
{
    for (int i = 0; i < now->acts.count || i < before->acts.count; i++) {
        ActorId who = 0;
        char *how = difference(i < now->acts.count ? &now->acts.items[i] : NULL,
                               i < before->acts.count ? &before->acts.items[i] : NULL, &who);
        if (how) {
            rerun->who = who;
            rerun->verdict = bt_format("Turn %d: %s.", now->timeline->world->turn, how);
            free(how);
            return true;
        }
    }
    return false;
}

static Cells trace_old_route(Telling *before, ActorId who)
{
    Cells route = {0};
    for (int turn = 0; turn < RERUN_TURNS && (turn == 0 || tell_turn(before)); turn++) {
        const Actor *actor = world_actor(before->timeline->world, who);
        if (actor)
            *BT_PUSH(route) = actor->at;
    }
    return route;
}

int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last)
{
    const int32_t turn = timeline->world->turn;
    const bool has_ended_in_rerun =
        timeline->world->outcome != OUTCOME_PLAYING && timeline->played.inputs.count > 0;
    if (has_ended_in_rerun) // whatever led to that end came after this
        return timeline->played.turn;
    if (last->who && turn == last->last_turn) // straight after a rerun, another covers the same
        return last->first_turn;
    return timeline_is_in_past(timeline) ? turn : turn - RERUN_TURNS;
}

void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun)
{
    rerun_release(rerun);
    timeline_seek(timeline, turn);
    rerun->first_turn = timeline->world->turn;
    Timeline *old = timeline_fork(timeline);
    for (int i = timeline->position; i < timeline->inputs.count; i++)
        *BT_PUSH(old->inputs) = timeline->inputs.items[i];
    timeline_reload_future(timeline, cast);

    Telling now;
    Telling before;
    start_telling(&now, timeline);
    start_telling(&before, old);
    while (tell_turn(&now) && tell_turn(&before) && !find_difference(&now, &before, rerun))
        continue;
    rerun->last_turn = timeline->world->turn;
    if (rerun->who)
        rerun->old_route = trace_old_route(&before, rerun->who);
    else if (rerun->last_turn > rerun->first_turn)
        rerun->verdict =
            bt_format("Nothing differs: turns %d to %d play out the same under the current trees.",
                      rerun->first_turn + 1, rerun->last_turn);
    else
        rerun->verdict = bt_format("There is nothing to replay yet. Play some turns first.");
    end_telling(&now);
    end_telling(&before);
    timeline_destroy(old);
}

void rerun_release(Rerun *rerun)
{
    free(rerun->verdict);
    free(rerun->old_route.items);
    *rerun = (Rerun){0};
}
