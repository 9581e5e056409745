/* A Species is a kind of creature or thing, as loaded from its file. A Cast is all the species that
 * a world uses. Both are immutable: a reload makes new ones. */
#ifndef GAME_SIM_WORLD_SPECIES_H
#define GAME_SIM_WORLD_SPECIES_H

#include "game/sim/world/ability.h"
#include "game/sim/world/contents.h"
#include "game/sim/world/level.h"
#include "game/sim/world/percept.h"

#include <bestiary/tree.h>

typedef enum {
    KIND_CREATURE,
    KIND_OBJECT,
    KIND_STATUS,
    KIND_ITEM,
    KIND_COUNT,
} Kind;

/* The kind of file that `content` refers to, e.g. KIND_ITEM for CONTENT_ITEM; or KIND_COUNT. */
static inline Kind kind_of_content(BtContent content)
{
    return content >= CONTENT_CREATURE && content <= CONTENT_ITEM
               ? (Kind)(content - CONTENT_CREATURE)
               : KIND_COUNT;
}

/* The top-level field that marks a file as each Kind; ends with NULL. */
extern const char *const kind_names[];

typedef enum {
    ROLE_MONSTER,
    ROLE_PET,
    ROLE_NPC,
    ROLE_PLAYER,
} Role;

typedef enum {
    SKILL_OPEN_DOORS,
    SKILL_BASH_DOORS,
    SKILL_SEE_IN_DARK,
    SKILL_LEAVE_NO_SCENT,
    SKILL_STEP_SOFTLY,
    SKILL_FLY,
} Skill;

typedef enum {
    HUE_WHITE,
    HUE_GRAY,
    HUE_RED,
    HUE_ORANGE,
    HUE_BROWN,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_MAGENTA,
} Hue;

enum {
    MAX_SIGHT = 64,
    ORDINARY_HEARING = 10,
    MAX_HEARING = 64,
    MAX_AWARENESS = 100,
    NORMAL_SPEED = 100,
    MAX_SPEED = 1000,
    MAX_HP = 1000000,
};

/* Gradual awareness. Each level of alertness has a rising threshold and a lower falling one. */
typedef struct {
    int32_t rise; // 0 means that the creature notices enemies at once
    int32_t drain;
    int32_t suspicious, calm;
    int32_t alert, relax;
} AwarenessRules;

typedef struct {
    int32_t sight;
    int32_t cone;
    int32_t hearing;
    int32_t smell;
    int32_t memory;
    bool all;
    AwarenessRules awareness;
} Senses;

typedef struct {
    int32_t damage;
    int32_t windup;
    int32_t stun;
    const BtJson *tags;
} Melee;

typedef struct {
    int32_t damage;
    int32_t range;
    int32_t burst;
    const char *uses; // the item that each shot uses up, or NULL
    const BtJson *tags;
} Ranged;

/* The dungeon levels on which a species is found, counting from 1. Both are 0 if it is on none. */
typedef struct {
    int32_t first, last;
} Depths;

typedef struct {
    const char **items;
    int count;
} Words;

bool words_have(Words words, const char *word);

/* The properties of a creature or an object that a status can change. */
typedef struct {
    Senses senses;
    double cone_cosine; // the cosine of half the cone's angle
    uint32_t can;       // a bit for each Skill
    int32_t speed;
    int32_t armor;
    Melee attack;
    Ranged ranged;     // the range is 0 if the creature cannot shoot
    const char *glyph; // set only by a status; otherwise NULL
    uint32_t walks_on; // a bit for each Terrain that it can enter, or 0 for the usual ones
    Formula step_cost, hostile;
} Stats;

typedef struct {
    const char *summons;
    int32_t group; // how many are found together in the dungeon
    bool is_worn;  // the player is playing as this creature
} CreatureTraits;

typedef struct {
    bool hidden;
    bool is_unbreakable;
    Formula light, danger;
} ObjectTraits;

/* What creatures and objects share: both stand on the map, and have health and a blackboard. */
typedef struct {
    Stats stats; // without any status; see stats_of
    Role role;
    int32_t hp, regen;
    bool solid, fixed, asleep;
    Words shows; // the blackboard keys that others can read while they perceive this actor
    Words carries;
    Words statuses; // the statuses that the actor starts with
    Abilities abilities, offers;
    CreatureTraits creature; // unused for an object
    ObjectTraits object;     // all 0 for a creature
} BodyTraits;

typedef struct {
    Stats stats;            // a default creature's stats with this status applied
    const BtJson *changes;  // the fields that the status replaces in its bearer's stats, or NULL
    const BtParam *params;  // the declarations of the fields in `changes`
    const char *looks_like; // the creature or the item that its bearer looks like, or NULL
    Kind looks_like_kind;
    const char *start_text, *end_text; // for the log, or NULL
} StatusTraits;

typedef struct {
    const char *one;  // "a stone"
    const char *many; // "stones"
    int32_t worth, bulk, light, starts;
    int32_t count, odds; // a pile's size and frequency in the dungeon
    bool lands;
    const char *held;
    Ranged ranged;
    const Ability *use, *thrown; // either may be NULL
} ItemTraits;

/* Another file that a species needs. */
typedef struct {
    Kind kind;
    const BtJson *name;
    const BtJson *blackboard; // initial values for the spawned creature, or NULL
    bool is_optional;         // it is loaded only if there is such a file
} Mention;

typedef struct Species {
    union {              // must come first, so that field offsets work for every member
        BodyTraits body; // of a creature or an object
        StatusTraits status;
        ItemTraits item;
    };
    Kind kind;
    const char *name; // the name of the species' file, without .json
    const char *about;
    const char *glyph;
    Hue color;
    Words tags;
    const char *faction;
    bool has_faction; // the species' file names a faction
    Words enemies;    // the names of enemy factions
    Depths depths;
    const BtTree *tree; // NULL for a player who has none
    const Ability *on[TRIGGER_COUNT];
    EffectRules rules[RULES_COUNT];

    // These lists are collected while the species' file is read.
    BT_LIST(const Ability *) all_abilities; // the abilities of every AbilityKind
    BT_LIST(Mention) mentions;
    BT_LIST(const char *) written_keys; // the keys that the species' effects set, on any blackboard
    int most_spawns;                    // the most actors that any one of its abilities can spawn
} Species;

static inline bool has_body(const Species *species)
{
    return species->kind == KIND_CREATURE || species->kind == KIND_OBJECT;
}

/* The cosine of half the cone's angle, computed in a way that is the same on every machine. */
double cone_cosine(int degrees);

/* Returns a creature's or an object's base stats or, for a status, the stats that it gives. */
static inline const Stats *species_stats(const Species *species)
{
    return has_body(species) ? &species->body.stats : &species->status.stats;
}

/* The greatest distance at which a creature with these stats could see anything. */
static inline int sight_reach(const Stats *stats)
{
    return stats->senses.all ? MAX_LEVEL_SIDE : bt_max(stats->senses.sight, 1);
}

static inline bool has_skill(const Stats *stats, Skill skill)
{
    return (stats->can >> skill) & 1;
}

typedef enum {
    STANCE_NEUTRAL,
    STANCE_FRIEND,
    STANCE_ENEMY,
    STANCE_COUNT,
} Stance;

/* Two factions that a map sets against each other. */
typedef struct {
    const char *one, *other;
} Feud;

enum {
    PLAYER_SPECIES = 0,
    NO_SPECIES = -1,
    MAX_SPECIES = 1000,    // of each kind
    MAX_TERRAIN_SETS = 16, // the most different values of `walks_on` in one game
    SPECIES_BITS = 12,
};

/* All the species that a world uses. A reload makes a new Cast, in which each species keeps its
 * index. */
typedef struct {
    BtRegistry *registry;
    const Species **species;
    int count;
    uint8_t *stances; // a `count` by `count` matrix of Stance values

    size_t mind_size;  // bytes of per-actor state that the largest tree needs
    int most_nodes;    // the size of the largest tree
    int keenest_sight; // the longest sight range, except the player's, which is far longer
    int keenest_hearing;
    int most_spawns;
    bool has_things; // if false, turns skip the upkeep of abilities, objects and statuses
    bool has_lamps;
    bool has_tables;
    bool has_hostile; // some species has a `hostile` expression
    int terrain_set_count;
    uint32_t terrain_sets[MAX_TERRAIN_SETS]; // each different `walks_on`
    bool has_rules;                          // some species has `incoming` or `outgoing`
    bool has_witnesses;                      // some species has a `witness` trigger
    bool has_held;                           // some item gives its bearer a status
    int brightest_item;

    int item_count;
    const Species *items[MAX_ITEMS]; // an item keeps its index across reloads
    Item items_by_worth[MAX_ITEMS + 1];
} Cast;

/* The species must outlive the cast. */
Cast *cast_create(BtRegistry *registry, const Species *const *species, int count, const Feud *feuds,
                  int feud_count);
void cast_destroy(Cast *cast);
/* The index of that `walks_on` in the cast's `terrain_sets`, or `terrain_set_count` if it is not
 * there. */
int cast_terrain_set(const Cast *cast, uint32_t walks_on);

/* NO_SPECIES if the cast has none of that name. */
int cast_find(const Cast *cast, Kind kind, const char *name);

/* Returns the Stance of `species` towards every species, as an array. For an actor whose faction a
 * status has changed, pass that status's species number. */
static inline const uint8_t *cast_stances(const Cast *cast, int species)
{
    return &cast->stances[species * cast->count];
}

static inline Stance cast_stance(const Cast *cast, int a, int b)
{
    return cast_stances(cast, a)[b];
}

#endif
