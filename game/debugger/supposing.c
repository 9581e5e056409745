/* Supplies the copies of the world that bt_what_would_it_take needs. */
#include "game/debugger/replay.h"

#include "game/sim/senses/perceive.h"
#include "game/sim/world/placing.h"

#include <stdlib.h>

typedef struct {
    const Replay *replay;
    Self self; // the creature in the latest copy of the world
    BtValue supposed[PERCEPT_COUNT];
} Stage;

static BtAgent copy_agent(void *context)
{
    Stage *stage = context;
    world_destroy(stage->self.world);
    World *world = world_snapshot(stage->replay->moment);
    world_index(world);

    Actor *actor = world_actor(world, stage->replay->who);
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++) {
        if (stage->supposed[percept].kind != BT_UNSET)
            believe(world, actor, percept, stage->supposed[percept], (Source)BT_SOURCE_OUTSIDE);
    }
    stage->self = (Self){world, actor, .action = {ACTION_NONE, .at = actor->at}};
    return self_agent(&stage->self, stage->replay->trace);
}

/* Prepares the creature for another tick in the copy of the world. No other actor acts, and the
 * creature perceives nothing new. */
static bool begin_go(BtAgent *copy)
{
    Self *self = copy->host;
    const ActorId id = self->actor->id;
    self->world->turn = copy->turn;
    world_reserve(self->world);
    self->actor = world_actor(self->world, id);
    self->action = (Action){ACTION_NONE, .at = self->actor->at};
    copy->mind = self_agent(self, NULL).mind;
    return self->actor->body == BODY_READY || self->actor->body == BODY_WINDING_UP;
}

/* Sets the key's percept to the value that the creature came closest to perceiving. */
static BtFact *supply_percept(void *context, BtKey key)
{
    Stage *stage = context;
    const BtAgent agent = self_agent(&stage->self, NULL);
    const Percept percept = percept_of_key(agent.tree, key);
    if (percept == PERCEPT_COUNT || stage->supposed[percept].kind != BT_UNSET)
        return NULL;
    BtFact *missed = missed_percept(stage->replay, percept);
    const BtValue value = missed ? missed->belief.value : bt_unset();
    bt_fact_destroy(missed);
    if (value.kind == BT_UNSET)
        return NULL;

    stage->supposed[percept] = value;
    char *text = bt_value_text(&agent, value);
    BtFact *fact =
        bt_fact_create("supposition", agent.turn,
                       bt_format("suppose that %s were %s", bt_key_name(agent.tree, key), text));
    free(text);
    return fact;
}

BtFact *what_it_would_take(const Replay *replay, BtNodeId node)
{
    Stage stage = {.replay = replay};
    BtFact *facts = bt_what_would_it_take(
        &(BtRehearsal){&stage, copy_agent, begin_go, supply_percept, .ticks_again = true}, node);
    world_destroy(stage.self.world);
    return facts;
}
