/* How the truth becomes belief. Nothing else may tell a creature where others are. */
#ifndef GAME_SIM_SENSES_SENSES_H
#define GAME_SIM_SENSES_SENSES_H

#include "game/sim/world/world.h"

// sight.c
bool is_lit(const World *world, Cell cell);
bool sees_cell(const World *world, const Actor *viewer, Cell cell);
/* Like sees_cell, but also gives the walls that bound what is seen, so that rooms look whole. */
bool views_cell(const World *world, const Actor *viewer, Cell cell);
/* By sight, or by a touch in the last turn. */
bool perceives(const World *world, const Actor *viewer, const Actor *other);
/* Whom `viewer` perceives on that cell, other than itself; or NULL. */
Actor *perceived_at(const World *world, const Actor *viewer, Cell cell);
/* Adds what the player sees to the map that it remembers. */
void remember_view(World *world, const Actor *player);
/* The cosine of half a cone, by arithmetic that is the same on every machine. */
double cone_cosine(int degrees);

// hearing.c
/* How many steps each sound carries, to ears whose `hearing` is 10. */
typedef enum {
    LOUDNESS_STEP = 2,
    LOUDNESS_SOFT_LANDING = 3,
    LOUDNESS_DOOR = 5,
    LOUDNESS_SPLASH = 6,
    LOUDNESS_FIGHT = 8,
    LOUDNESS_CLATTER = 10,
    LOUDNESS_SPEECH = 10,
    LOUDNESS_BASH = 12,
} Loudness;

typedef struct {
    Cell at;
    int loudness;
    const Actor *maker;      // who does not hear it; may be NULL
    bool is_routine;         // such as a step: only the maker's enemies take note
    const char *sounds_like; // for the player's log; NULL for none
    BtValue word;            // for the maker's friends, if it is a shout
} Noise;

void make_noise(World *world, Noise noise);
/* How many steps further the sound could have carried and still be heard; negative if it is not. */
int hearing_margin(const World *world, const Actor *listener, Cell source, int loudness);
/* Leaves in the scratch's search what it costs a sound to reach each cell from `from`. */
const Search *spread_sound(const World *world, Cell from, int reach);

// scent.c
void leave_scent(World *world, const Actor *player);
/* The turn on which the player last left scent on this cell, or 0. */
int32_t scent_at(const World *world, Cell cell);
/* Where the trail under or beside `sniffer` leads. */
bool follow_scent(const World *world, const Actor *sniffer, Cell *next);

// awareness.c
/* One turn's rise or drain. `seen` is the nearest enemy in sight, or NULL. */
void update_awareness(const World *world, Actor *actor, const Actor *seen);
/* Raises awareness to at least that level's threshold. */
void alarm_actor(const World *world, Actor *actor, Alertness level);

// perceive.c
/* Writes what the actor perceives now. */
void perceive(World *world, Actor *actor);
/* Writes a percept, which lasts as its row in percept.c says. */
void believe(const World *world, Actor *actor, Percept percept, BtValue value, Source source);
/* Makes two actors feel each other. */
void touch(const World *world, Actor *a, Actor *b);

// entities.c
BtValue actor_value(const World *world, const Actor *actor);
BtValue pile_value(const World *world, Cell cell);
/* The actor that a value stands for, which may be dead; NULL if it is no actor's. */
Actor *value_actor(const World *world, BtValue value);
/* Whether the entity is a pile, and if so of what. */
bool entity_item(uint32_t id, Item *item);
/* Brings the entities on the actor's blackboard up to date with what it perceives. */
void review_entities(World *world, Actor *actor);

// word.c
/* Whoever sees `thief` at it remembers so. */
void witness_theft(World *world, const Actor *thief);
/* Whoever perceives a death knows of it at once, before the slot can be reused. */
void witness_death(World *world, const Actor *victim);

#endif
