/* A kind of creature, as its file gives it, and the cast of kinds that a world uses. Neither ever
 * changes: a reload makes new ones. */
#ifndef GAME_SIM_WORLD_SPECIES_H
#define GAME_SIM_WORLD_SPECIES_H

#include "bestiary/tree.h"
#include "game/sim/world/level.h"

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

/* Slow noticing. Each level has one threshold on the way up and a lower one on the way down. */
typedef struct {
    int32_t rise; // 0: it notices at once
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
    AwarenessRules awareness;
} Senses;

typedef struct {
    int32_t damage;
    int32_t windup;
    int32_t stun;
} Melee;

typedef struct {
    int32_t damage;
    int32_t range;
    int32_t burst;
} Ranged;

/* The levels of the dungeon on which something is found, from 1; or 0 for none. */
typedef struct {
    int32_t first, last;
} Depths;

typedef struct {
    const char **items;
    int count;
} Words;

typedef struct {
    const char *name; // its file's, without .json
    const char *about;
    const char *glyph;
    Hue color;
    Role role;
    const char *faction;
    Words enemies; // factions
    Words tags;
    Words shows; // keys
    int32_t hp;
    int32_t regen;
    int32_t speed;
    Melee attack;
    Ranged ranged;
    Senses senses;
    double cone_cosine; // of half the cone
    uint32_t can;       // a bit for each Skill
    bool asleep;
    bool fixed;
    int32_t carries[ITEM_COUNT];
    const char *summons;
    Depths depths;
    int32_t group;
    const BtTree *tree; // NULL for a player who has none
} Species;

static inline bool species_can(const Species *species, Skill skill)
{
    return (species->can >> skill) & 1;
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
    MAX_SPECIES = 1000,
    SPECIES_BITS = 10,
};

/* A species keeps its number in every later cast of the same game. */
typedef struct {
    BtRegistry *registry;
    const Species **species;
    int count;
    uint8_t *stances;  // count by count
    size_t mind_size;  // the largest
    int keenest_sight; // but for the player's, which is far keener than most
    int keenest_hearing;
} Cast;

/* The species must outlive the cast. */
Cast *cast_create(BtRegistry *registry, const Species *const *species, int count, const Feud *feuds,
                  int feud_count);
void cast_destroy(Cast *cast);
/* NO_SPECIES if the cast has none of that name. */
int cast_find(const Cast *cast, const char *name);

/* One species' Stance towards each. */
static inline const uint8_t *cast_stances(const Cast *cast, int species)
{
    return &cast->stances[species * cast->count];
}

static inline Stance cast_stance(const Cast *cast, int a, int b)
{
    return cast_stances(cast, a)[b];
}

#endif
