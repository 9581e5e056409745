/* The player, a creature or an object: plain values, without pointers. */
#ifndef GAME_SIM_WORLD_ACTOR_H
#define GAME_SIM_WORLD_ACTOR_H

#include "game/sim/world/level.h"
#include "game/sim/world/percept.h"

typedef struct World World;

/* A handle: a slot index in the low bits and a generation count above. 0 means nobody. */
typedef uint32_t ActorId;

enum {
    ACTOR_SLOT_BITS = 18,
    ACTOR_GENERATIONS = 1 << 13,
    MAX_ACTORS = 200001, // 200,000 plus the player
    MAX_STATUSES = 16,
    PLAN_STEPS = 48,
    MAX_WAITS = 8, // turns that a walker waits behind somebody before giving up
};

static inline int actor_slot(ActorId id)
{
    return (int)(id & ((1U << ACTOR_SLOT_BITS) - 1));
}

/* The body's state. An actor's tree is ticked only while it is ready or winding up. */
typedef enum {
    BODY_READY,
    BODY_ASLEEP,
    BODY_WINDING_UP,
    BODY_STUNNED,
    BODY_DEAD,
} Body;

typedef enum {
    ALERTNESS_UNAWARE,
    ALERTNESS_SUSPICIOUS,
    ALERTNESS_ALERT,
} Alertness;

typedef enum {
    ORDER_FOLLOW,
    ORDER_STAY,
    ORDER_ATTACK,
    ORDER_FETCH,
    ORDER_COUNT,
} Order;

/* Each list ends with NULL. */
extern const char *const body_names[];
extern const char *const alertness_names[];
extern const char *const order_names[];

typedef enum {
    PLAN_NONE,
    PLAN_DIRECT,
    PLAN_DETOUR, // around creatures or dangers; kept even though it is not the shortest path
    PLAN_ESCAPE,
} PlanKind;

/* The path that an actor intends to follow. It affects decisions, so it is part of the world's
 * state. */
typedef struct {
    PlanKind kind;
    Cell goal; // the destination; for an escape, the threat's cell
    int32_t within;
    Cell from;             // where the next step starts
    int32_t next;          // how many of the steps the actor has taken
    int32_t length;        // the whole path's length; only the first PLAN_STEPS are stored
    int32_t level_changes; // the level's `changes` when the plan was made
    int32_t used_on;       // the turn on which the plan was last followed
    int32_t blocked_for;   // how many tries in a row found somebody in the way
    uint8_t steps[PLAN_STEPS];
} Plan;

typedef struct {
    int32_t species; // the status's index in the cast's `species`
    int32_t since;   // the turn on which the status was gained
    int32_t until;   // the status's last turn; or FOREVER, or WHILE_HELD
} Status;

typedef struct {
    ActorId id;
    int32_t number;  // the actor's position in spawn order; this is the id that people see
    int32_t species; // an index into the list of loaded species, `Cast.species`
    int32_t status_count;
    int32_t gone_after; // the turn after which a timed spawn vanishes; or 0
    int32_t level;
    Cell at;
    Cell home;
    Direction facing;
    int32_t hp;
    int32_t max_hp;
    int32_t energy; // the actor acts each time this reaches NORMAL_SPEED
    Body body;
    int32_t body_until; // the turn on which a blow lands, or a stun or a sleep ends; 0 for never
    Cell aim;           // the cell that a wind-up is aimed at
    int32_t awareness;
    Alertness alertness;
    ActorId felt; // whom this actor last touched
    int32_t felt_on;
    int32_t noise_volume; // how loud the remembered noise was when it arrived
    int32_t roused_until; // until this turn, the actor thinks even when far from the player

    BtSymbol name; // 0 means the species' name
    BtSymbol pack;

    Plan plan;
    BtBelief percepts[PERCEPT_COUNT];
    uint8_t carried[MAX_ITEMS];    // how many of each Item the actor carries
    BtSymbol winding;              // the ability that is being wound up; 0 for a melee attack
    int32_t light;                 // the radius of an object's light
    ActorId master;                // this actor leaves the world when its master does; or 0
    ActorId quarry;                // the enemy at whom its wind-up or burst is aimed; or 0
    Status statuses[MAX_STATUSES]; // in the order in which they were gained
} Actor;

#endif
