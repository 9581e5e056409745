/* The chain of triggers that one action has set off. It is empty again before the next action. */
#ifndef GAME_SIM_WORLD_CHAIN_H
#define GAME_SIM_WORLD_CHAIN_H

#include "game/sim/world/ability.h"
#include "game/sim/world/actor.h"

enum {

    MAX_CHAIN_EFFECTS = 10000,
};

/* One use of an ability. Actors are held by id, since a spawn may move them in memory. */
typedef struct {
    const Ability *ability;
    ActorId doer;
    ActorId target; // 0 means whoever is on the cell when the ability lands
    Cell at;
    ActorId other;
    int32_t amount;
    EventWords event;
    int parent; // the `Cause.number` of the effect that triggered this use, or 0
} AbilityUse;

/* The ability and the effect that are being applied. */
typedef struct {
    const Ability *ability; // NULL between abilities
    const Effect *effect;   // NULL before the first effect
    ActorId doer;
    int number; // the effect's place in its chain, from 1
    int parent; // the `number` of the effect that triggered this ability, or 0
} Cause;

typedef struct {
    BT_LIST(AbilityUse) queue;
    BT_LIST(int) held_slots; // slots of dead actors whose triggers may still read them
    Cause cause;

    int effects;
    int32_t work;
    bool is_begun; // an ability has been applied in this chain
    bool is_cut_short;
} Chain;

/* Counts one more effect. Returns false, and cuts the chain short, if that exceeds the limit. */
static inline bool chain_charge(Chain *chain)
{
    const bool has_room = chain->effects < MAX_CHAIN_EFFECTS;
    chain->effects += has_room;
    chain->is_cut_short |= !has_room;
    return has_room;
}

#endif
