#include "game/narration/narrate.h"

enum {
    FRESH_TURNS = 8, // how long a clue keeps a creature suspicious
};

static bool heeds(const World *world, const Actor *actor, Percept percept, int turns)
{
    const BtTree *tree = species_of(world, actor)->tree;
    const BtBelief *belief = &actor->percepts[percept];
    return belief->value.kind != BT_UNSET && world->turn - belief->turn <= turns &&
           (belief->expires == 0 || world->turn < belief->expires) &&
           bt_key_info(tree, bt_tree_find_key(tree, percept_keys[percept].name))->is_used;
}

bool is_fleeing(const World *world, const Actor *actor)
{
    return actor->plan.kind == PLAN_ESCAPE && world->turn - actor->plan.used_on <= 1;
}

Mood mood_of(const World *world, const Actor *actor)
{
    static const Percept clues[] = {PERCEPT_LAST_ENEMY, PERCEPT_GLIMPSE, PERCEPT_NOISE,
                                    PERCEPT_RUMOR,      PERCEPT_SCENT,   PERCEPT_ATTACKER};
    const Species *species = species_of(world, actor);
    if (is_player(world, actor) || is_object(world, actor))
        return MOOD_CALM;
    if (actor->body == BODY_ASLEEP || actor->body == BODY_STUNNED)
        return actor->body == BODY_ASLEEP ? MOOD_ASLEEP : MOOD_STUNNED;

    if (actor->percepts[PERCEPT_ENEMY].value.kind != BT_UNSET || is_fleeing(world, actor) ||
        heeds(world, actor, PERCEPT_ATTACKER, 1))
        return MOOD_ALERTED;
    if (species->body.role == ROLE_PET) // a pet always smells the player's trail
        return MOOD_CALM;
    for (int i = 0; i < BT_COUNT(clues); i++) {
        if (heeds(world, actor, clues[i], FRESH_TURNS))
            return MOOD_SUSPICIOUS;
    }
    return actor->alertness == ALERTNESS_UNAWARE ? MOOD_CALM : MOOD_SUSPICIOUS;
}
