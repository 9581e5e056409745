/* Data derived from the current level: indexes, caches and working memory. Dropping it changes no
 * result. */
#ifndef GAME_SIM_WORLD_CACHE_H
#define GAME_SIM_WORLD_CACHE_H

#include "ai/base/text.h"
#include "game/grid/distance_field.h"
#include "game/grid/sightlines.h"
#include "game/grid/wave.h"
#include "game/grid/weighted_search.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/candidates.h"
#include "game/sim/world/chain.h"
#include "game/sim/world/free_slots.h"
#include "game/sim/world/level.h"
#include "game/sim/world/side_index.h"
#include "game/sim/world/table.h"

typedef enum {
    MOVE_ON_FOOT,
    MOVE_THROUGH_DOORS, // a closed door costs a turn to open and a turn to enter
    MOVE_AS_SOUND,
    // The first of the modes for creatures with a `walks_on` list of terrains. Each distinct list
    // has two modes: one that cannot open doors, and one that can.
    MOVE_AS_LISTED,
    MOVE_MODE_COUNT = MOVE_AS_LISTED + 2 * MAX_TERRAIN_SETS,
} MoveMode;

/* The actor on a cell, with enough detail that the Actor struct rarely needs to be read. */
typedef struct {
    uint32_t slot : ACTOR_SLOT_BITS;
    // The species number that decides whose friend or enemy the actor appears to be: its own,
    // unless a status disguises it or changes its faction.
    uint32_t side : SPECIES_BITS;
    uint32_t has_effective_stats : 1;
    uint32_t is_present : 1;
} Occupant;

_Static_assert(MAX_SPECIES *KIND_COUNT < 1 << SPECIES_BITS, "an Occupant must hold any species");

/* An actor's stats and allegiance, with its statuses applied. */
typedef struct {
    Stats stats;
    int side;
    int looks_like; // the species that others take it for, or NO_SPECIES
} EffectiveStats;

typedef struct {
    EffectiveStats *stats; // valid only while the actor has statuses
    int32_t number;        // the spawn number, if the actor is an object
    int32_t next_object;   // the next object on the same cell: its slot plus one, or 0
    bool is_held;          // the current chain of triggers keeps this slot from being reused
} SlotNotes;

/* A distance field, shared by all creatures that walk to the same goal. */
typedef struct {
    DistanceField field;
    MoveMode mode;
    uint64_t last_use; // 0 if the field is invalid
} SharedField;

/* How much of a turn's budget for long paths has been used; see long_paths.c. */
typedef struct {
    int64_t cells;
    BT_LIST(Goal) goals; // the goals searched this turn
} SearchTally;

/* The number of steps from one cell to each cell around it, computed on demand. */
typedef struct {
    Wave wave;
    Search search; // for cells beyond the wave's reach
    bool has_search;
    Cell origin;
    MoveMode mode;
    uint64_t last_use; // 0 if the flood is invalid
} StepFlood;

/* The groups of perceived things that a tree can choose among, as with a `pick` node. */
typedef enum {
    GROUP_ENEMIES,
    GROUP_FRIENDS,
    GROUP_CREATURES,
    GROUP_ITEMS,
    GROUP_OBJECTS,
    GROUP_DOORS,
    GROUP_COUNT,
} Group;

/* An entry in the turn order. It is stale if the actor now in `slot` has a different spawn
 * number. */
typedef struct {
    int32_t number;
    int slot;
} QueuedActor;

typedef BT_LIST(BtValue) Values;
typedef BT_LIST(int) Slots;

enum {
    SHARED_FIELDS = 8,
    STEP_FLOODS = 4,
    EAR_CLASSES = 3,
    MAX_FORMULA_DEPTH = 4, // a formula may call a function that evaluates another, and so on
};

/* Listeners are indexed in classes by their hearing. This is the keenest hearing in each class. */
extern const int ear_classes[EAR_CLASSES];

typedef struct {
    Grid grid;
    Sightlines *sightlines;
    // Each mode's terrain costs. Those from MOVE_AS_LISTED on are empty until needed.
    Ground grounds[MOVE_MODE_COUNT];
    uint8_t *inner_walls; // the terrain, with INNER_WALL for walls that can be entered; NULL until
                          // needed

    Occupant *occupants; // for each cell
    // For each cell, the first object's slot plus one, or 0. The array is NULL until needed.
    int32_t *first_objects;
    BT_LIST(SlotNotes) slots;
    Bitmap bodies, objects, doors, darkness;
    Bitmap piles;   // includes actors that are disguised as items
    Bitmap dangers; // objects that have a `danger`
    // The actors' positions, in one bitmap for each class of hearing. A sound then scans a wide
    // area only for the actors with keen hearing.
    Bitmap ears[EAR_CLASSES];

    // The connected region of each cell: no path joins cells of different regions. NULL until
    // needed.
    int32_t *regions[MOVE_MODE_COUNT];
    SharedField fields[SHARED_FIELDS];
    StepFlood step_floods[STEP_FLOODS];
    Cell last_counted_to;
    uint64_t field_uses; // counts uses of `fields` and `step_floods`, to set their `last_use`

    FreeSlots free_slots;            // every free slot, and perhaps some that are in use again
    BT_LIST(QueuedActor) turn_order; // sorted by spawn number; the dead stay until the next turn
    SideIndex *sides;                // NULL until a creature with `senses.all` needs it
    int32_t *timers;                 // each cell's index in the level's `timed`; NULL until needed
    // -1 until the player starts to act in this turn. After that, each creature whose spawn number
    // is below this has acted or is acting.
    int activations_begun;

    SearchTally searched; // the long path searches of this turn
    int64_t work;         // expression terms evaluated and cells searched in this turn
    int formula_depth;    // how many formulas are being evaluated, one within another
    // True while a `hostile` or a `danger` expression is being evaluated, to prevent recursion.
    bool is_judging_hostility, is_judging_danger;
    Chain chain;

    Search search, sound_flood;
    WeightedSearch weighted_search;
    Wave wave, rival_wave;
    Cells places;
    Slots listeners;
    Candidates candidates[STANCE_COUNT];
    Values groups[MAX_FORMULA_DEPTH + 1][GROUP_COUNT]; // one set for each `formula_depth`
    BtText label;
    Table spare_table;
    BT_LIST(double) numbers;
} WorldCache;

/* Creates a cache with no actors in it. The level's arrays must outlive the cache. */
WorldCache *cache_create(const Level *level);
void cache_destroy(WorldCache *cache);
void cache_renew_budgets(WorldCache *cache);
/* Call it after changing a cell's terrain. */
void cache_note_terrain(WorldCache *cache, Cell cell);
void cache_forget_regions(WorldCache *cache, MoveMode mode);

/* Builds the terrain costs, `grounds[mode]`, for a creature with a `walks_on` list, unless they are
 * built already. `mode` must be MOVE_AS_LISTED or later. */
void cache_need_ground(WorldCache *cache, MoveMode mode, uint32_t walks_on, bool opens_doors);

/* Discards the terrain costs of the `walks_on` modes, because a reload may renumber those modes. */
void cache_forget_listed_grounds(WorldCache *cache);
/* Puts an actor on its cell, or takes it off. */
void cache_note_actor(WorldCache *cache, const Actor *actor, const Species *species, int hearing,
                      int side, bool is_present);

/* Returns the cached data for the actor in that slot. The next call may invalidate the pointer. */
SlotNotes *cache_slot(WorldCache *cache, int slot);

/* `cell` must be on the level. */
static inline Occupant cache_occupant(const WorldCache *cache, Cell cell)
{
    return cache->occupants[grid_index(&cache->grid, cell)];
}

#endif
