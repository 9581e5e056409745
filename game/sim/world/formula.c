#include "game/sim/world/formula.h"

#include "game/sim/world/entities.h"
#include "game/sim/world/world.h"

#include <math.h>
#include <string.h>

/* Builds a temporary blackboard, in a BtMind, for the formulas of a status or an item, which are
 * compiled against their own `tree`. Each key is copied from the doer's key of the same name, or
 * else has its initial value. Caller frees. */
static BtMind *borrow_keys(const BtAgent *doer, const BtTree *tree)
{
    BtAgent borrower = *doer;
    borrower.tree = tree;
    borrower.mind = bt_mind_create(tree, 0);
    for (BtKey key = 1; doer->tree && key <= bt_tree_own_key_count(tree); key++) {
        const BtKey own = bt_tree_find_key(doer->tree, bt_key_name(tree, key));
        if (own != BT_NO_KEY)
            *bt_board_slot(&borrower, key) = bt_board_get(doer, own);
    }
    return borrower.mind;
}

/* The doer, as the agent that evaluates a formula. Free `*borrowed` afterwards. */
static inline BtAgent agent_for(Self *self, const Formula *formula, BtMind **borrowed)
{
    BtAgent agent = self_agent(self, NULL);
    *borrowed = agent.tree == formula->tree ? NULL : borrow_keys(&agent, formula->tree);
    if (*borrowed) {
        agent.tree = formula->tree;
        agent.mind = *borrowed;
    }
    return agent;
}

static Self self_in(const FormulaContext *reading)
{
    return (Self){.world = reading->world,
                  .actor = reading->doer,
                  .given = reading->given,
                  .event = reading->event};
}

BtValue event_value(const World *world)
{
    return bt_entity(EVENT_ID, (Cell){0, 0}, world->turn);
}

bool event_has_word(const EventWords *event, const char *word)
{
    bool has = strcmp(word, event->type) == 0 ||
               (event->status && strcmp(word, event->status) == 0) ||
               (event->is_melee && strcmp(word, "melee") == 0) ||
               (event->is_missile && strcmp(word, "missile") == 0) ||
               (event->is_death && strcmp(word, "death") == 0) ||
               (event->tags && event->tags->text && strcmp(word, event->tags->text) == 0);
    BT_EACH_JSON (tag, event->tags)
        has |= tag->text && strcmp(word, tag->text) == 0;
    return has;
}

BtValue formula_value(FormulaContext *reading, const Formula *formula)
{
    WorldCache *cache = reading->world->cache;
    if (!formula->json || cache->formula_depth == MAX_FORMULA_DEPTH ||
        !world_spend_work(reading->world, 1))
        return bt_unset();
    Self self = self_in(reading);
    BtMind *borrowed = NULL;
    const BtAgent agent = agent_for(&self, formula, &borrowed);
    const int32_t work_before = reading->work;
    cache->formula_depth++;
    const BtValue value =
        bt_expression_value(&agent, formula->expression, reading->given, &reading->work);
    cache->formula_depth--;
    free(borrowed);
    world_spend_work(reading->world,
                     reading->work - work_before + bt_tree_own_key_count(formula->tree));
    if (reading->work > BT_MAX_WORK)
        world_note_limit(reading->world, LIMIT_WORK);
    return value;
}

char *formula_reason(const FormulaContext *reading, const Formula *formula)
{
    Self self = self_in(reading);
    BtMind *borrowed = NULL;
    const BtAgent agent = agent_for(&self, formula, &borrowed);
    const int64_t work = reading->world->cache->work;
    char *reason = bt_expression_reason(&agent, formula->expression, reading->given);
    reading->world->cache->work = work;
    free(borrowed);
    return reason;
}

bool formula_holds(FormulaContext *reading, const Formula *formula)
{
    return !formula->json || bt_value_holds(formula_value(reading, formula));
}

bool formula_number(FormulaContext *reading, const Formula *formula, int32_t *number)
{
    const BtParam *param = formula->param;
    const BtValue value = formula_value(reading, formula);
    if (value.kind == BT_NUMBER && round(value.number) > param->max)
        world_note_limit(reading->world, LIMIT_FIELD);
    *number = value.kind == BT_NUMBER
                  ? (int32_t)round(fmax(param->min, fmin(value.number, param->max)))
                  : param->absent;
    return value.kind == BT_NUMBER || !formula->json;
}

void refresh_light(World *world, Actor *actor)
{
    const Species *species = species_of(world, actor);
    int32_t light = 0;
    if (species->body.object.light.json && actor->level == world->level)
        formula_number(&(FormulaContext){world, .doer = actor}, &species->body.object.light,
                       &light);
    actor->light = light;
}
