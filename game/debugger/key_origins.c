/* Follows the value of a blackboard key back to what wrote it. */
#include "game/debugger/answering.h"

#include "ai/base/json.h"
#include "game/narration/explain.h"
#include "game/sim/rules/effects.h"
#include "game/sim/world/entities.h"

#include <string.h>

typedef struct {
    const Actor *owner;
    const BtKeyInfo *key;
    const BtFact *fact;
} WantedWrite;

/* Whether this write could be the source of the value in the fact's key. Only a table's numbers
 * change without a write. */
static bool is_write_of(const LoggedEvent *event, const void *context)
{
    const WantedWrite *wanted = context;
    const BtBelief *belief = &wanted->fact->belief;
    if (!is_write_to(event, wanted->owner, wanted->key) ||
        (belief->from && event->by.id != belief->from))
        return false;
    return wanted->key->table ? bt_value_same(event->index, wanted->fact->index)
                              : bt_value_same(event->value, belief->value);
}

static void follow_write(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key, bool is_told)
{
    Past past = {inquiry->timeline, key->name};
    const int32_t turn = fact->belief.turn;
    const LoggedEvent *write =
        past_find(&past, turn, turn, is_write_of, &(WantedWrite){inquiry->actor, key, fact});
    if (write) {
        BtFact *origin = chain_fact(&past, write);
        if (key->table && key->table->fade < 1 && turn < fact->turn &&
            write->value.kind == BT_NUMBER)
            bt_fact_add(origin, BT_FACT_FOLLOWS,
                        bt_fact_create("fading", fact->turn,
                                       bt_format("it has faded since, by a factor of %g a turn",
                                                 key->table->fade)));
        attach_origin(inquiry, fact, origin, is_told);
    }
    past_release(&past);
}

BtFact *effect_chain(Inquiry *inquiry, WantedEffect wanted, int32_t first_turn, int32_t last_turn)
{
    const LoggedEvent *effect =
        past_find(&inquiry->past, first_turn, last_turn, is_effect_on, &wanted);
    return effect ? chain_fact(&inquiry->past, effect) : NULL;
}

/* If another pack has a value for this unset shared key, adds a fact that says so. Users easily
 * forget that each pack has its own value. */
static void follow_unset_pack_key(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key,
                                  bool is_told)
{
    World *world = inquiry->world;
    EACH_ACTOR (other, world) {
        const BtAgent agent = AGENT_OF(world, other, NULL);
        if (other->pack == inquiry->actor->pack || !agent.tree ||
            bt_board_get(&agent, bt_tree_find_key(agent.tree, key->name)).value.kind == BT_UNSET)
            continue;
        char *text = bt_format("it is in the pack \"%s\", and it is the pack \"%s\" that has a %s",
                               bt_registry_text_of(world->cast->registry, inquiry->actor->pack),
                               bt_registry_text_of(world->cast->registry, other->pack), key->name);
        attach_origin(inquiry, fact, bt_fact_create("pack", world->turn, text), is_told);
        return;
    }
}

/* Explains why an actor counted as an enemy, if the creature's `hostile` expression or a status
 * decided that. */
static void follow_enemy(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const bool has_hostile = stats_of(inquiry->world, inquiry->actor)->hostile.json != NULL;
    const Actor *enemy_now = value_actor(inquiry->world, fact->belief.value);
    const bool has_statuses =
        inquiry->actor->status_count > 0 || (enemy_now && enemy_now->status_count > 0);
    const World *world = has_hostile || has_statuses ? moment_of(inquiry, fact) : NULL;
    const Actor *enemy = world ? value_actor(world, fact->belief.value) : NULL;
    if (!enemy)
        return;
    const Actor *viewer = world_actor(world, inquiry->actor->id);
    if (has_hostile)
        attach_origin(inquiry, fact, sight_fact(world, viewer, enemy, enemy->at, "it"), is_told);
    add_statuses_changing(inquiry, fact, world, viewer, "hostile", true);
    add_statuses_changing(inquiry, fact, world, viewer, "faction", true);
    add_statuses_changing(inquiry, fact, world, enemy, "faction", is_told);
}

/* For a key that still has its initial value, adds each of the creature's abilities and triggers
 * that could have set it. */
static void follow_unchanged_key(Inquiry *inquiry, BtFact *fact, const BtKeyInfo *key)
{
    const Species *species = species_of(inquiry->world, inquiry->actor);
    for (int i = 0; i < species->all_abilities.count; i++) {
        const Ability *ability = species->all_abilities.items[i];
        BT_EACH_JSON (effect, bt_json_field(ability->json, "does")) {
            if (strcmp(bt_json_text(effect, "key"), key->name) != 0)
                continue;
            char *phrase = ability_phrase(inquiry->world, ability, inquiry->actor, effect);
            char *text = bt_format("%s can set %s, but had not (ask with --not %s)", phrase,
                                   key->name, ability->name);
            attach_origin(inquiry, fact, bt_fact_create("setter", fact->turn, text), true);
            free(phrase);
        }
    }
}

/* `attacker` holds only the latest to hurt the creature. Says who that was, now that it has gone.
 */
static void follow_lost_attacker(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const int32_t lost_on = fact->belief.turn;
    const LoggedEvent *blow =
        past_find(&inquiry->past, lost_on - stats_of(inquiry->world, inquiry->actor)->senses.memory,
                  lost_on, is_blow_from_another, &inquiry->actor->id);
    if (blow)
        attach_origin(
            inquiry, fact,
            prefaced_event_fact("attacker holds only the latest to hurt it, and ", blow, true),
            is_told);
}

void follow_key(Inquiry *inquiry, BtFact *fact, bool is_told)
{
    const BtKeyInfo *key = bt_key_info(inquiry->answer.question.tree, fact->key);
    const BtBelief *belief = &fact->belief;
    const bool is_by_effect = belief->source == BT_SOURCE_OUTSIDE && belief->from != 0;
    const bool is_by_unknown_node =
        (belief->source == BT_SOURCE_PACK || belief->source == BT_SOURCE_TREE) &&
        (fact->other == BT_NO_NODE || key->table);
    if (is_by_effect || is_by_unknown_node)
        follow_write(inquiry, fact, key, is_told);
    else if (key->is_shared && !key->table && belief->value.kind == BT_UNSET)
        follow_unset_pack_key(inquiry, fact, key, is_told);
    else if (percept_of_key(inquiry->answer.question.tree, fact->key) == PERCEPT_ENEMY)
        follow_enemy(inquiry, fact, is_told);
    else if (belief->source == BT_SOURCE_FIRST_VALUE && !key->host && !key->table && is_told &&
             inquiry->answer.question.topic == ABOUT_NODE)
        follow_unchanged_key(inquiry, fact, key);
    const WantedEffect blow = {inquiry->actor->id, effect_damage.name,
                               .doer = belief->value.entity.id};
    BtFact *origin = belief->source == SOURCE_PAIN && belief->value.kind == BT_ENTITY
                         ? effect_chain(inquiry, blow, belief->turn, belief->turn)
                         : NULL;
    if (origin)
        attach_origin(inquiry, fact, origin, inquiry->answer.question.topic == ABOUT_KEY);
    else if (percept_of_key(inquiry->answer.question.tree, fact->key) == PERCEPT_ATTACKER &&
             (belief->source == SOURCE_DEATH || belief->source == SOURCE_ABSENCE))
        follow_lost_attacker(inquiry, fact, is_told);
}
