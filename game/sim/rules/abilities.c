#include "game/sim/rules/abilities.h"

#include "game/grid/search.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/rules/effects.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

static const char out_of_range[] = "it is out of range";
static const char condition_is_false[] = "the ability's \"if\" is false";

/* The named target, or else whoever stands on the cell, or NULL. */
static Actor *target_of(const World *world, const AbilityUse *use)
{
    Actor *there = world_actor_at(world, use->at);
    // An item that lands on the thrower's own cell does not hit the thrower.
    return use->target                       ? world_actor(world, use->target)
           : there && there->id != use->doer ? there
                                             : NULL;
}

/* `world` is cast to non-const only because an expression may fill the world's cache. */
static FormulaContext formula_context(const World *world, const AbilityUse *use)
{
    const Actor *target = target_of(world, use);
    const Actor *other = world_actor(world, use->other);
    return (FormulaContext){
        (World *)world,
        world_actor(world, use->doer),

        .given = {[GIVEN_IT] = target ? actor_value(world, target) : bt_place(use->at),
                  [GIVEN_OTHER] = other ? actor_value(world, other) : bt_unset(),
                  [GIVEN_AMOUNT] = bt_number(use->amount),
                  [GIVEN_EVENT] = use->event.type ? event_value(world) : bt_unset()},
        .event = &use->event,
    };
}

bool ability_is_allowed(const World *world, const AbilityUse *use)
{
    FormulaContext formulas = formula_context(world, use);
    return formula_holds(&formulas, &use->ability->condition);
}

/* Why the ability would skip the target, or NULL if it would not. */
static const char *reason_to_spare(const World *world, const AbilityUse *use, const Actor *target)
{
    const Actor *doer = world_actor(world, use->doer);
    const Hits hits = use->ability->hits;
    if (target == doer)
        return use->ability->radius == 0 ? NULL : "an area never includes its doer";
    if (is_walled_in(world, target) && cell_distance(doer->at, target->at) > 1)
        return "that one was inside a wall";
    if (hits == HITS_ALL ||
        stance_of(world, doer, target) == (hits == HITS_ENEMIES ? STANCE_ENEMY : STANCE_FRIEND))
        return NULL;
    return hits == HITS_ENEMIES ? "it hits only enemies" : "it hits only friends";
}

static void report_spared(const World *world, const AbilityUse *use, const Actor *target,
                          const char *reason)
{
    if (world->watcher && target && target->id != use->doer)
        world_emit(world,
                   (Event){EVENT_SKIPPED, target, world_actor(world, use->doer), .text = reason});
}

static bool can_hit(const World *world, const AbilityUse *use, const Actor *target)
{
    const char *reason = target ? reason_to_spare(world, use, target) : NULL;
    if (reason)
        report_spared(world, use, target, reason);
    return target && !reason;
}

/* The actors and cells that an ability covers, row by row. The lists are made before the first
 * effect is applied, and do not change. */
typedef struct {
    BT_LIST(Actor *) targets;
    Cells cells;
} Area;

static void add_cell(Area *area, const World *world, const AbilityUse *use, Cell cell)
{
    *BT_PUSH(area->cells) = cell;
    if (can_hit(world, use, world_actor_at(world, cell)))
        *BT_PUSH(area->targets) = world_actor_at(world, cell);
    EACH_OBJECT_AT (object, world, cell) {
        const BodyTraits *traits = traits_of(world, object);
        if (!traits->solid && !traits->object.hidden && can_hit(world, use, object))
            *BT_PUSH(area->targets) = object;
    }
}

static Area find_area(const World *world, const AbilityUse *use)
{
    const Ability *ability = use->ability;
    const Actor *doer = world_actor(world, use->doer);
    const Landing landing = {doer->at, use->at, doer->facing};
    const Cell centre = ability_centre(ability, landing);
    const Search *flood = &world->cache->search;
    if (ability->spreads)
        ability_covers(world, ability, landing,
                       centre); // called to fill `flood`
    Area area = {0};
    for (int y = centre.y - ability->radius; y <= centre.y + ability->radius; y++) {
        for (int x = centre.x - ability->radius; x <= centre.x + ability->radius; x++) {
            const Cell cell = cell_at(x, y);
            if (!level_is_walkable(world_level(world), cell))
                continue;
            if (ability->spreads ? search_cost(flood, cell) != UNREACHED
                                 : ability_covers(world, ability, landing, cell))
                add_cell(&area, world, use, cell);
            else
                report_spared(world, use, world_actor_at(world, cell),
                              "that cell was behind cover, or outside its shape");
        }
    }
    return area;
}

/* Applies the effect once. The argument `it` becomes `it` in the effect's expressions. */
static void apply_to(EffectContext *context, const Effect *effect, BtValue it, Actor *target,
                     Cell cell)
{
    context->formulas->given[GIVEN_IT] = it;
    context->target = target;
    context->cell = cell;
    effect_apply(context, effect);
}

static void apply_effects(World *world, const AbilityUse *use, FormulaContext *formulas,
                          const Area *area)
{
    const BtValue aimed_at = formulas->given[GIVEN_IT];
    Actor *doer = formulas->doer;
    for (int index = 0; index < use->ability->count; index++) {
        const Effect *effect = &use->ability->effects[index];
        EffectContext context = {world, doer, .formulas = formulas, .use = use};
        if (effect->on == ON_SELF) {
            apply_to(&context, effect, aimed_at, doer, doer->at);
        } else if (effect->type->scope == EACH_TARGET) {
            for (int i = 0; i < area->targets.count; i++) {
                Actor *target = area->targets.items[i];
                apply_to(&context, effect, actor_value(world, target), target, target->at);
            }
        } else if (effect->type->scope == ONCE || use->ability->radius == 0) {
            apply_to(&context, effect, aimed_at, NULL, use->at);
        } else {
            for (int i = 0; i < area->cells.count; i++)
                apply_to(&context, effect, bt_place(area->cells.items[i]), NULL,
                         area->cells.items[i]);
        }
        // Once a rule cancels a melee blow, skip the blow's other effects, such as its stun.
        if (context.is_cancelled && use->ability->is_melee)
            return;
    }
}

void ability_apply(World *world, const AbilityUse *use)
{
    Chain *chain = &world->cache->chain;
    const Ability *ability = use->ability;
    Actor *target = target_of(world, use);
    FormulaContext formulas = formula_context(world, use);
    formulas.work = chain->work;
    chain->is_begun = true;
    chain->cause = (Cause){ability, .doer = use->doer, .parent = use->parent};
    if (ability->kind != ABILITY_BUILT_IN) // a built-in ability is reported by its action's event
        world_emit(world, (Event){EVENT_ABILITY, formulas.doer, target, .at = use->at});

    if (ability->radius == 0) {
        apply_effects(world, use, &formulas,
                      &(Area){.targets = {&target, can_hit(world, use, target)}});
    } else {
        Area area = find_area(world, use);
        apply_effects(world, use, &formulas, &area);
        free(area.targets.items);
        free(area.cells.items);
    }
    chain->work = formulas.work;
    chain->cause = (Cause){0};
    if (ability->loudness > 0)
        make_noise(world, &(Noise){use->at, ability->loudness, formulas.doer,
                                   .sounds_like = ability->sounds_like});
}

void ability_apply_if_allowed(World *world, const AbilityUse *use)
{
    Chain *chain = &world->cache->chain;
    if (chain->effects == MAX_CHAIN_EFFECTS) {
        chain->is_cut_short = true;
        return;
    }
    FormulaContext formulas = formula_context(world, use);
    formulas.work = chain->work;
    // The `if` of an `incoming` or `outgoing` rule was tested before its ability was queued.
    const bool holds =
        use->ability->kind == ABILITY_OF_RULE || formula_holds(&formulas, &use->ability->condition);
    chain->work = formulas.work;
    if (holds) {
        ability_apply(world, use);
    } else if (world->watcher) {
        chain->cause = (Cause){use->ability, .doer = use->doer, .parent = use->parent};
        world_emit(world, (Event){EVENT_SKIPPED, .other = formulas.doer,
                                  .formula = &use->ability->condition, .formulas = &formulas});
        chain->cause = (Cause){0};
    }
}

/* Builds the AbilityUse for an action. An action normally aims at a cell. Its `target` counts only
 * if that is a non-solid object, which may share the cell with a creature. */
static AbilityUse use_for_action(const World *world, const Actor *actor, const Ability *ability,
                                 Action action)
{
    AbilityUse use = {ability, actor->id,
                      .at = ability_landing(world, ability, actor, action.at).at};
    const Actor *named = world_actor(world, action.target);
    // When the actor aims at its own cell, target it by id. A lookup by cell would miss a ghost.
    if (same_cell(use.at, actor->at) && traits_of(world, actor)->solid)
        use.target = actor->id;
    if (named && named->body != BODY_DEAD && same_cell(named->at, use.at) &&
        !traits_of(world, named)->solid)
        use.target = named->id;
    return use;
}

static const char *check_aim(const World *world, const Actor *actor, const Ability *ability,
                             Action action)
{
    if (same_cell(actor->at, action.at))
        return NULL;
    if (!level_contains(world_level(world), action.at))
        return "that is off the map";
    if (cell_distance(actor->at, action.at) > ability->range)
        return out_of_range;
    if (ability->through_walls)
        return NULL;
    if (ability->range == 1)
        return check_reach(world, actor, action);
    return world_line_is_clear(world, actor->at, action.at) ? NULL : "there is no clear line";
}

const char *check_ability(const World *world, const Actor *actor, Action action)
{
    const Ability *ability = abilities_find(traits_of(world, actor)->abilities, action.ability);
    if (!ability)
        return "it has no such ability";
    // After a wind-up, the ability lands where it was aimed, unless the doer has been moved away.
    if (actor->body == BODY_WINDING_UP && actor->winding == action.ability && action.amount == 0)
        return ability->range > 0 && cell_distance(actor->at, action.at) > ability->range
                   ? "it has been moved out of range"
                   : NULL;
    const char *problem = check_aim(world, actor, ability, action);
    if (problem)
        return problem;
    const AbilityUse use = use_for_action(world, actor, ability, action);
    if (!ability_is_allowed(world, &use))
        return condition_is_false;
    return only_spawns_with_no_room(world, &use) ? "there is no room for what it spawns" : NULL;
}

char *explain_false_condition(const World *world, const AbilityUse *use)
{
    const FormulaContext formulas = formula_context(world, use);
    char *reason = formula_reason(&formulas, &use->ability->condition);
    char *text = bt_format("the \"if\" of \"%s\" was false: %s", use->ability->name, reason);
    free(reason);
    return text;
}

char *explain_refusal(const World *world, const Actor *actor, Action action, const char *problem)
{
    if (action.kind == ACTION_OPERATE)
        return explain_offer_refusal(world, actor, action, problem);
    if (action.kind == ACTION_SHOOT)
        return explain_shot_refusal(world, actor, action, problem);
    if (problem != out_of_range && problem != condition_is_false)
        return bt_duplicate_text(problem);
    const Ability *ability = abilities_find(traits_of(world, actor)->abilities, action.ability);
    const int distance = cell_distance(actor->at, action.at);
    if (problem == out_of_range)
        return bt_format("it is out of range: %d steps off, and \"%s\" reaches %d", distance,
                         ability->name, ability->range);
    const AbilityUse use = use_for_action(world, actor, ability, action);
    return explain_false_condition(world, &use);
}

static void perform(World *world, Actor *actor, Action action)
{
    const Ability *ability = abilities_find(traits_of(world, actor)->abilities, action.ability);
    const AbilityUse use = use_for_action(world, actor, ability, action);
    ability_apply(world, &use);
}

const ActionRules rules_perform = {"perform", "performed", check_ability, perform};
