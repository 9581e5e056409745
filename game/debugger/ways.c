/* Explains why a creature took the path that it did. */
#include "game/debugger/replay.h"

#include "ai/base/text.h"

enum {
    LEGS_TOLD = 4,
};

/* Describes the remaining steps: "3 east, 1 northeast". */
static void add_legs(BtText *out, const Plan *plan)
{
    const int known = plan->length < PLAN_STEPS ? plan->length : PLAN_STEPS;
    int step = plan->next;
    for (int leg = 0; leg < LEGS_TOLD && step < known; leg++) {
        const int first = step;
        while (step < known && plan->steps[step] == plan->steps[first])
            step++;
        bt_text_format(out, "%s%d %s", leg == 0 ? ": " : ", ", step - first,
                       direction_names[plan->steps[first]]);
    }
    bt_text_add(out, step > plan->next && step < plan->length ? ", and on" : "");
}

BtFact *way_fact(const Actor *actor, const ActorHistory *history)
{
    static const char *const kinds[] = {
        [PLAN_DIRECT] = "a shortest path over the ground that it can cross, to",
        [PLAN_DETOUR] = "a detour round a creature or a danger in its way, to",
        [PLAN_ESCAPE] = "a path to open ground that it reaches first, away from",
    };
    const Plan *plan = &actor->plan;
    const ActionKind action = history->last_action.action.kind;
    const bool is_step =
        (action >= ACTION_WAIT && action <= ACTION_BUMP) || action == ACTION_OPEN_DOOR;
    if (!is_step || plan->kind == PLAN_NONE || plan->used_on != history->last_action_turn ||
        !same_cell(plan->from, actor->at))
        return NULL;

    BtText text = {0};
    bt_text_format(&text, "it followed %s ", kinds[plan->kind]);
    if (plan->kind != PLAN_ESCAPE && plan->within > 0)
        bt_text_format(&text, "within %d of ", plan->within);
    const int left = plan->length - plan->next;
    bt_text_format(&text, "(%d,%d), with %d step%s left", plan->goal.x, plan->goal.y, left,
                   left == 1 ? "" : "s");
    add_legs(&text, plan);
    return bt_fact_create("way", plan->used_on, bt_text_take(&text));
}
