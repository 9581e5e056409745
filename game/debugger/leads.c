/* Finds the follow-up question for a fact: the one that asks about its cause. */
#include "game/debugger/inquiry.h"

#include "game/sim/world/entities.h"

static bool is_actor(const World *world, BtValue value)
{
    Item item = 0;
    return value.kind == BT_ENTITY && !entity_item(world, value.entity.id, &item);
}

/* Sets `lead` to ask how the creature perceived the actor or place in `value`. */
static bool to_senses(const World *world, BtValue value, Question *lead)
{
    lead->topic = is_actor(world, value) ? ABOUT_SOMEBODY : ABOUT_PLACE;
    lead->somebody = lead->topic == ABOUT_SOMEBODY ? value.entity.id : 0;
    lead->place = value.place;
    return bt_value_has_place(value);
}

static bool to_action_of(ActorId doer, Question *lead)
{
    lead->topic = ABOUT_ACTION;
    lead->who = doer;
    return doer != 0;
}

static bool to_node(BtNodeId node, Question *lead)
{
    lead->topic = ABOUT_NODE;
    lead->node = node;
    return node != BT_NO_NODE;
}

/* Sets `lead` to ask about whatever set or unset the key. */
static bool follow_key(const World *world, const BtFact *fact, Question *lead)
{
    const BtBelief *belief = &fact->belief;
    const bool was_written = fact->other != BT_NO_NODE || belief->from != 0;
    const bool was_sensed = belief->source > SOURCE_BODY && belief->source < SOURCE_CLOCK &&
                            belief->value.kind != BT_UNSET;
    lead->topic = ABOUT_KEY;
    lead->key = fact->key;
    if (!was_written && !was_sensed)
        return true;

    lead->turn = belief->turn;
    if (fact->other != BT_NO_NODE)
        return to_node(fact->other, lead);
    if (belief->source == BT_SOURCE_PACK || belief->source == SOURCE_DEATH) {
        lead->who = belief->from;
        lead->key = belief->source == SOURCE_DEATH ? BT_NO_KEY : fact->key;
        lead->tree = belief->source == SOURCE_DEATH ? NULL : lead->tree;
        return true;
    }
    if (belief->from != 0 || belief->source == SOURCE_OWNER)
        return to_action_of(belief->from != 0 ? belief->from : world->player, lead);
    if (belief->source == SOURCE_PAIN)
        return to_action_of(belief->value.entity.id, lead);
    return to_senses(world, belief->value, lead);
}

static bool find_lead(const World *world, const BtFact *fact, Question *lead)
{
    switch (fact->kind) {
    case BT_FACT_KEY:
        return follow_key(world, fact, lead);
    case BT_FACT_RULING:
        // Ask about the rival node, if any. But if the fact is that a state was entered on an
        // earlier turn, ask about that state on that turn.
        return to_node(
            fact->other != BT_NO_NODE && fact->turn == lead->turn ? fact->other : fact->node, lead);
    case BT_FACT_REMARK:
        if (is_actor(world, fact->values[1]))
            return to_action_of(fact->values[1].entity.id, lead);
        return to_node(fact->node, lead);
    case BT_FACT_OTHER:
        if (fact->belief.from != 0)
            return to_action_of(fact->belief.from, lead);
        return to_senses(world, fact->belief.value, lead);
    default:
        return to_node(fact->node, lead);
    }
}

bool follow_fact(const World *world, const Answer *answer, const BtFact *fact, Question *lead)
{
    *lead = answer->question;
    lead->is_deep = true;
    lead->turn = fact->kind == BT_FACT_RULING ? lead->turn : fact->turn;
    if (!find_lead(world, fact, lead))
        return false;
    lead->turn = fact->kind == BT_FACT_RULING ? fact->turn : lead->turn;
    return !is_same_question(lead, &answer->question);
}
