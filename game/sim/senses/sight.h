/* Sight is tested for one viewer and one target at a time, by range, cone, a clear line and light.
 * The player sees by the same rule. */
#ifndef GAME_SIM_SENSES_SIGHT_H
#define GAME_SIM_SENSES_SIGHT_H

#include "game/sim/world/actor.h"
#include "game/sim/world/species.h"

bool is_lit(const World *world, Cell cell);
typedef struct {
    double share; // from 0 to 1
    Hue color;
} Lamplight;

/* The brightest lamp's light, for drawing. The rules only ask whether there is any light. */
Lamplight lamplight_on(const World *world, Cell cell);
/* The obstacles to sight, in the order in which they are tested. */
typedef enum {
    SIGHT_HIDDEN = 1 << 0, // a ghost, a `hidden` object, or an actor disguised as an item
    SIGHT_ASLEEP = 1 << 1,
    SIGHT_RANGE = 1 << 2,
    SIGHT_CONE = 1 << 3,
    SIGHT_BLOCKED = 1 << 4, // something opaque lies between
    SIGHT_COVER = 1 << 5,   // the target is inside tall grass or smoke
    SIGHT_DARK = 1 << 6,
    SIGHT_IN_WALL = 1 << 7, // the viewer or the target is inside a wall
} SightObstacle;

/* Every SightObstacle that hides `other`, or the cell if `other` is NULL. The functions below use
 * the same rule, but stop at the first obstacle. */
unsigned sight_obstacles(const World *world, const Actor *viewer, const Actor *other, Cell cell);
/* Whether the viewer would see the cell if it were lit. */
bool faces_cell(const World *world, const Actor *viewer, Cell cell);
bool sees_cell(const World *world, const Actor *viewer, Cell cell);

/* Whether the viewer sees the cell or can reach it. A creature that is awake finds things within
 * reach even in the dark. */
bool finds_cell(const World *world, const Actor *viewer, Cell cell);

/* Like finds_cell, for a pile. An actor that is disguised as an item does not find itself. */
bool finds_pile(const World *world, const Actor *viewer, Cell cell);
/* Like sees_cell, but also includes the walls that bound what is seen, so that rooms look whole. */
bool views_cell(const World *world, const Actor *viewer, Cell cell);
/* Whether the viewer sees `other`, or touched it in the last turn. */
bool perceives(const World *world, const Actor *viewer, const Actor *other);
/* The actor that `viewer` perceives on that cell, or NULL. It is never the viewer itself. */
Actor *perceived_at(const World *world, const Actor *viewer, Cell cell);
/* The first actor that the viewer perceives on a missile's path between two cells, or NULL. */
const Actor *sees_somebody_between(const World *world, const Actor *viewer, Cell from, Cell to);
/* Adds what the player sees to the player's remembered map. */
void remember_view(World *world, const Actor *player);

#endif
