/* The world: all state that decides the future. It is plain values, so a snapshot is a copy. */
#ifndef GAME_SIM_WORLD_WORLD_H
#define GAME_SIM_WORLD_WORLD_H

#include "game/sim/world/cache.h"
#include "game/sim/world/limits.h"
#include "game/sim/world/table.h"
#include "game/sim/world/watcher.h"

/* Marks a function that the simulation and the debugger share. Inlining lets the compiler remove
 * the debugger's extra work from the simulation's copy. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef enum {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_DIED,
} Outcome;

extern const char *const outcome_names[];

/* Level of detail: creatures far from the player think less often. */
typedef struct {
    int32_t near;  // creatures think every turn within this distance; 0 turns the tiers off
    int32_t far;   // creatures are dormant beyond this distance
    int32_t every; // between `near` and `far`, creatures think once in this many turns
} Tiers;

/* One key of one pack's shared blackboard. */
typedef struct {
    BtSymbol pack;
    BtSymbol key;
    int32_t level;
    ActorId writer;
    BtBelief belief;
    Table table; // used instead of the belief, if the key is a table
} PackKey;

struct World {
    const Cast *cast;
    uint64_t seed;
    int32_t turn;
    int32_t first_hour;
    Tiers tiers;
    int32_t pack_size; // the bulk that the player can carry; 0 for no limit
    Outcome outcome;
    bool is_ghost;   // nothing perceives or harms the player
    ActorId player;  // 0 on a map with no player
    int32_t spawned; // how many actors have been spawned
    int32_t level;   // the current level; time passes only there
    BT_LIST(Level) levels;
    BT_LIST(Actor) actors;      // indexed by slot; dead actors stay until their slots are reused
    unsigned char *minds;       // each actor's tree state, by slot; `cast->mind_size` bytes each
    BT_LIST(PackKey) pack_keys; // sorted by pack, then level, then key

    BT_LIST(Tables) tables; // indexed by slot, up to the last actor that has any
    int32_t table_entries;  // the total in all tables; recounted on each turn

    Limits limits_reached;  // only for reporting, and not saved
    WorldCache *cache;      // NULL in a snapshot
    const Watcher *watcher; // optional
};

/* The `host` of a BtAgent: the actor whose tree is being ticked or read. */
typedef struct {
    World *world;
    Actor *actor;
    Action action; // the action that the tree has done in this tick, if any
    // In a formula, the values of `it`, `other` and the other Given names. The actor is treated as
    // perceiving them.
    const BtValue *given;
    const EventWords *event; // in a formula: what `event` stands for, or NULL
} Self;

enum {
    MAX_TURN_WORK = 200000000,
    MAX_LEVELS = 32,

    TURNS_PER_HOUR = 25,
    HOURS_PER_DAY = 24,
};

/* Loops over the living actors on the current level, in slot order. Slot order is not always turn
 * order, so no rule may depend on it. */
#define EACH_ACTOR(actor, world)                              \
    for (Actor *actor = world_next_actor(world, NULL); actor; \
         actor = world_next_actor(world, actor))

/* Loops over the objects on a cell, oldest first. The current one may be removed. */
#define EACH_OBJECT_AT(object, world, cell)                            \
    for (Actor *object = world_next_object(world, cell, NULL); object; \
         object = world_next_object(world, cell, object))

/* Creates an empty world. The caller must add levels, and then call world_index. */
World *world_create(const Cast *cast, uint64_t seed);
/* A copy without cache or watcher. Call world_index on it to play on from there. */
World *world_snapshot(const World *world);
void world_destroy(World *world);
/* Builds the cache for the current level. */
void world_index(World *world);
/* An estimate of the world's size in bytes, without its cache. */
size_t world_size(const World *world);

static inline void world_note_limit(World *world, Limit limit)
{
    world->limits_reached |= 1U << limit;
}

/* Charges `work` to the turn's computation budget. Once the total exceeds MAX_TURN_WORK, records
 * LIMIT_TURN and returns false. */
static inline bool world_spend_work(World *world, int64_t work)
{
    world->cache->work += work;
    if (world->cache->work > MAX_TURN_WORK)
        world_note_limit(world, LIMIT_TURN);
    return world->cache->work <= MAX_TURN_WORK;
}

static inline Level *world_level(const World *world)
{
    return &world->levels.items[world->level];
}

static inline const Grid *world_grid(const World *world)
{
    return &world->cache->grid;
}

/* Whether nothing opaque lies between two cells. */
static inline bool world_line_is_clear(const World *world, Cell a, Cell b)
{
    return sightline_is_clear(world->cache->sightlines, a, b);
}

static inline const Ground *world_ground(const World *world, MoveMode mode)
{
    return &world->cache->grounds[mode];
}

/* NULL if the actor has no statuses, or the world has no cache. */
static inline const EffectiveStats *effective_stats_of(const World *world, const Actor *actor)
{
    return actor->status_count > 0 && world->cache
               ? world->cache->slots.items[actor_slot(actor->id)].stats
               : NULL;
}

static inline const Species *species_of(const World *world, const Actor *actor)
{
    return world->cast->species[actor->species];
}

static inline const BodyTraits *traits_of(const World *world, const Actor *actor)
{
    return &species_of(world, actor)->body;
}

/* The actor's stats, with its statuses applied. */
static inline const Stats *stats_of(const World *world, const Actor *actor)
{
    const EffectiveStats *effective = effective_stats_of(world, actor);
    return effective ? &effective->stats : &traits_of(world, actor)->stats;
}

/* The creature or the item that a status makes the actor look like, or NULL. */
static inline const Species *disguise_of(const World *world, const Actor *actor)
{
    const EffectiveStats *stats = effective_stats_of(world, actor);
    const bool has_one = stats && stats->looks_like != NO_SPECIES && actor->body != BODY_DEAD;
    return has_one ? world->cast->species[stats->looks_like] : NULL;
}

/* The species that others take the actor for. */
static inline const Species *apparent_species(const World *world, const Actor *actor)
{
    return disguise_of(world, actor) ? disguise_of(world, actor) : species_of(world, actor);
}

static inline bool is_false_item(const World *world, const Actor *actor)
{
    return disguise_of(world, actor) && disguise_of(world, actor)->kind == KIND_ITEM;
}

/* The actor's glyph, ignoring any disguise. */
static inline const char *actor_glyph(const World *world, const Actor *actor)
{
    const char *from_status = stats_of(world, actor)->glyph;
    return from_status ? from_status : species_of(world, actor)->glyph;
}

static inline const Stats *occupant_stats(const World *world, Occupant occupant)
{
    return occupant.has_effective_stats ? &world->cache->slots.items[occupant.slot].stats->stats
                                        : &world->cast->species[occupant.side]->body.stats;
}

static inline int side_of_actor(const World *world, const Actor *actor)
{
    const EffectiveStats *stats = effective_stats_of(world, actor);
    return stats ? stats->side : actor->species;
}

/* Returns the species number by which others judge the actor a friend or an enemy: that of its
 * disguise, if it has one. */
static inline int apparent_side(const World *world, const Actor *actor)
{
    return disguise_of(world, actor) ? effective_stats_of(world, actor)->looks_like
                                     : side_of_actor(world, actor);
}

static inline const char *actor_faction(const World *world, const Actor *actor)
{
    return world->cast->species[side_of_actor(world, actor)]->faction;
}

static inline bool is_object(const World *world, const Actor *actor)
{
    return world->cast->species[actor->species]->kind == KIND_OBJECT;
}

/* Whether anything but factions may decide whom the viewer counts as an enemy. */
bool may_be_hostile(const World *world, const Actor *viewer);

/* Whether `hostile` expressions make `other` an enemy of the viewer. */
bool is_hostile(const World *world, const Actor *viewer, const Actor *other);

/* The viewer's stance towards `other`. The stance of `other` towards the viewer may differ. */
static inline Stance stance_of(const World *world, const Actor *viewer, const Actor *other)
{
    const Stance stance =
        cast_stance(world->cast, side_of_actor(world, viewer), apparent_side(world, other));
    return stance != STANCE_ENEMY && world->cast->has_hostile && is_hostile(world, viewer, other)
               ? STANCE_ENEMY
               : stance;
}

/* The viewer's stance towards whoever stands on `cell`. For speed, it reads that Actor struct only
 * to test a `hostile` expression. */
static inline Stance stance_at(const World *world, const Actor *viewer, Cell cell)
{
    const Occupant occupant = cache_occupant(world->cache, cell);
    const Stance stance =
        cast_stance(world->cast, side_of_actor(world, viewer), (int)occupant.side);
    return stance != STANCE_ENEMY && world->cast->has_hostile &&
                   is_hostile(world, viewer, &world->actors.items[occupant.slot])
               ? STANCE_ENEMY
               : stance;
}

static inline bool is_player(const World *world, const Actor *actor)
{
    return actor->id == world->player;
}

/* Returns the solid actor on the cell, or NULL. It never returns a player who is a ghost. */
static inline Actor *world_actor_at(const World *world, Cell cell)
{
    if (!grid_contains(world_grid(world), cell))
        return NULL;
    const Occupant occupant = cache_occupant(world->cache, cell);
    return occupant.is_present ? &world->actors.items[occupant.slot] : NULL;
}

/* Returns the actor with that id, or NULL. A dead actor is returned until its slot is reused. */
Actor *world_actor(const World *world, ActorId id);
/* The actor at that position of the cache's `turn_order`, on any level; NULL if it is gone. */
Actor *world_queued_actor(const World *world, int position);
/* Returns NULL on a map with no player. */
Actor *world_player(const World *world);
/* Who last hurt the player, or NULL. */
Actor *world_killer(const World *world);
Actor *world_next_actor(const World *world, const Actor *previous);
Actor *world_next_object(const World *world, Cell cell, const Actor *previous);
const char *actor_name(const World *world, const Actor *actor);
/* Appends the actor's name, with its number if the name is not unique: "wolf #3". */
void add_actor_label(BtText *out, const World *world, const Actor *actor);

int world_hour(const World *world);

/* Returns the library's view of an actor. The agent keeps a pointer to `self`. */
BtAgent self_agent(Self *self, BtTrace *trace);
/* Makes a BtAgent for reading or changing an actor's blackboard and tree state outside its tick.
 * The agent is valid until the end of the enclosing block. */
#define AGENT_OF(of_world, of_actor, trace) \
    self_agent(&(Self){.world = (of_world), .actor = (of_actor)}, (trace))

#endif
