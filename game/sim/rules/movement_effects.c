/* The effects that move an actor. */
#include "game/sim/rules/abilities.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/placing.h"

#include <stdlib.h>

enum {
    MAX_PUSH = 64,
};

static void arrive(World *world, Actor *actor, Cell cell)
{
    world_place(world, actor, cell);
    trigger_entry(world, actor);
}

typedef struct {
    int32_t steps;
} PushArgs;

static void apply_push(EffectContext *context, const void *raw)
{
    const PushArgs *args = raw;
    World *world = context->world;
    Actor *target = context->target;
    const Cell source = context->doer->at;
    if (traits_of(world, target)->fixed || same_cell(source, target->at))
        return;
    const bool is_pull = args->steps < 0;
    const int away = direction_towards(source, target->at);
    int moved = 0;
    for (; moved < abs(args->steps) && !same_cell(source, target->at); moved++) {
        const Cell next =
            cell_step(target->at, is_pull ? direction_towards(target->at, source) : away);
        if (!can_enter(world, target, next) || world_actor_at(world, next) ||
            !cells_are_beside(world_grid(world), target->at, next))
            break;
        world_lift(world, target);
        arrive(world, target, next);
    }
    if (moved > 0)
        effect_report(context, target, (Verb){"are", "is"}, "%s %d step%s",
                      is_pull ? "pulled" : "pushed", moved, moved == 1 ? "" : "s");
}

static const EffectType effect_push = {
    .name = "push",
    .doc = "The target slides away from the doer until something stops it.",
    .summary = "pushes {steps} steps",
    .past = "pushed {to}",
    .in_vain = "something was in the way, or it is fixed in place",
    .apply = apply_push,
    .amount_field = "steps",
    BT_FIELDS(PushArgs, EFFECT_NUMBER("steps", PushArgs, steps, .required = true, .min = -MAX_PUSH,
                                      .max = MAX_PUSH, .doc = "How far. A negative number pulls.")),
};

static void apply_teleport(EffectContext *context, BT_UNUSED const void *args)
{
    World *world = context->world;
    Actor *doer = context->doer;
    if (doer->body == BODY_DEAD || (traits_of(world, doer)->fixed && !is_object(world, doer)))
        return;
    world_lift(world, doer);
    Cell cell;
    if (!world_free_cell_within(world, stats_of(world, doer), context->cell, FREE_CELL_SEARCH,
                                &cell) ||
        same_cell(cell, doer->at)) {
        world_place(world, doer, doer->at);
        return;
    }
    arrive(world, doer, cell);
    effect_report(context, doer, (Verb){"blink", "blinks"}, "to (%d,%d)", cell.x, cell.y);
}

static const EffectType effect_teleport = {
    .name = "teleport",
    .doc = "The doer moves to the target's cell, or to the nearest free one.",
    .summary = "teleports",
    .past = "teleported its user",
    .apply = apply_teleport,
    .scope = ONCE,
};

const EffectType *const movement_effects[] = {&effect_push, &effect_teleport, NULL};
