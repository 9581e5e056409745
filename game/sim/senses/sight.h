/* Sight asks about pairs: range, cone, a clear line, and light. The player's view is the same rule.
 */
#ifndef GAME_SIM_SENSES_SIGHT_H
#define GAME_SIM_SENSES_SIGHT_H

#include "game/sim/world/actor.h"

bool is_lit(const World *world, Cell cell);
/* From 0 to 1, for drawing. To the rules, any light is as good as any other. */
double lamplight_on(const World *world, Cell cell);
/* What can keep something from being seen, in the order in which the rule asks. */
typedef enum {
    SIGHT_HIDDEN = 1 << 0, // a ghost, or a thing whose file hides it
    SIGHT_ASLEEP = 1 << 1,
    SIGHT_RANGE = 1 << 2,
    SIGHT_CONE = 1 << 3,
    SIGHT_BLOCKED = 1 << 4, // something opaque lies between
    SIGHT_COVER = 1 << 5,   // it is inside tall grass or smoke
    SIGHT_DARK = 1 << 6,
} SightObstacle;

/* Every SightObstacle that keeps `other` from being seen; or the cell, if `other` is NULL. The
 * functions below ask the same rule, and stop at the first obstacle. */
unsigned sight_obstacles(const World *world, const Actor *viewer, const Actor *other, Cell cell);
/* Whether it would see the cell, given light. */
bool faces_cell(const World *world, const Actor *viewer, Cell cell);
bool sees_cell(const World *world, const Actor *viewer, Cell cell);

/* Even in the dark or with its back turned, a creature that is awake finds the things within its
 * reach. */
bool finds_cell(const World *world, const Actor *viewer, Cell cell);
/* Like sees_cell, but also gives the walls that bound what is seen, so that rooms look whole. */
bool views_cell(const World *world, const Actor *viewer, Cell cell);
/* By sight, or by a touch in the last turn. */
bool perceives(const World *world, const Actor *viewer, const Actor *other);
/* Whom `viewer` perceives on that cell, other than itself; or NULL. */
Actor *perceived_at(const World *world, const Actor *viewer, Cell cell);
/* The first whom it perceives on a missile's way between two cells, or NULL. */
const Actor *sees_somebody_between(const World *world, const Actor *viewer, Cell from, Cell to);
/* Adds what the player sees to the map that it remembers. */
void remember_view(World *world, const Actor *player);

#endif
