#include "tests/support/habits.h"

#include "game/narration/explain.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"
#include "tests/support/testing.h"

static Habit *habit_of(HabitWatch *watch, const Actor *actor)
{
    assert_in_range(actor_slot(actor->id), 0, MOST_WATCHED - 1);
    Habit *habit = &watch->habits[actor_slot(actor->id)];
    if (habit->id != actor->id)
        *habit = (Habit){.id = actor->id};
    return habit;
}

static bool is_blank(const World *world, const Actor *actor, ActionKind action)
{
    return action == ACTION_NONE || action == ACTION_BUMP ||
           (action == ACTION_WAIT && actor->plan.blocked_for > 0 &&
            actor->plan.used_on == world->turn);
}

static bool is_passive(ActionKind action)
{
    return action == ACTION_NONE || action == ACTION_WAIT || action == ACTION_LOOK ||
           action == ACTION_SLEEP;
}

static const char *fault_of(Faults faults, Faults patience)
{
    if (faults.swings > patience.swings)
        return "to and fro";
    if (faults.blanks > patience.blanks)
        return "stuck";
    if (faults.betrayals > patience.betrayals)
        return "attacks a friend";
    if (faults.shuts > patience.shuts)
        return "held at a door";
    return faults.blows > patience.blows ? "still under fire" : NULL;
}

static void note_activation(void *context, World *world, Actor *actor, const ActorHistory *history,
                            TurnReport report)
{
    HabitWatch *watch = context;
    const Species *species = species_of(world, actor);
    if (!report.has_thought || bt_tree_node_count(species->tree) == 0 ||
        (watch->subject && strcmp(species->name, watch->subject) != 0))
        return;
    Habit *habit = habit_of(watch, actor);
    Faults *faults = &habit->faults;
    const ActionKind action = report.action.kind;
    const bool has_moved = !same_cell(report.from, actor->at);
    faults->swings = has_moved && same_cell(actor->at, habit->before_last) ? faults->swings + 1 : 0;
    faults->blanks = is_blank(world, actor, action) ? faults->blanks + 1 : 0;
    faults->blows = is_passive(action) && !species->body.fixed ? faults->blows : 0;
    faults->shuts = has_moved ? 0 : faults->shuts + (action == ACTION_OPEN_DOOR);
    const Actor *victim =
        action == ACTION_ATTACK ? perceived_at(world, actor, report.action.at) : NULL;
    const BtBelief *blow = &actor->percepts[PERCEPT_ATTACKER];
    const bool hits_back =
        value_actor(world, blow->value) == victim && world->turn - blow->turn <= 2;
    faults->betrayals = victim && !hits_back && stance_of(world, actor, victim) == STANCE_FRIEND
                            ? faults->betrayals + 1
                            : 0;
    habit->before_last = habit->last;
    habit->last = actor->at;

    const char *fault = fault_of(*faults, watch->patience);
    if (fault && !watch->complaint)
        watch->complaint = bt_format("turn %d, %s at (%d,%d): %s", world->turn, fault, actor->at.x,
                                     actor->at.y, keep(explain_action(world, actor, history)));
}

static void note_event(void *context, BT_UNUSED const World *world, const Event *event)
{
    if (event->kind == EVENT_HURT && event->other != event->actor)
        habit_of(context, event->actor)->faults.blows++;
}

void watch_habits(HabitWatch *watch, Game *game)
{
    game->timeline->listener = (Listener){watch, note_activation, note_event};
}
