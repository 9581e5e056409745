/* The cost of getting to one goal, from anywhere: a distance field that all who want that goal can
 * share. It is an A* search backwards from the goal, which stops when it has an answer and goes on
 * when asked more. Its answers are exact, so they do not depend on who has asked before. */
#ifndef GAME_GRID_DISTANCE_FIELD_H
#define GAME_GRID_DISTANCE_FIELD_H

#include "game/grid/path.h"

/* It starts as {0}, and can be started again and again. */
typedef struct {
    Search search;
    Goal goal;
    Cell first_asker;  // towards whom it spreads
    int longest_guess; // of the cost from a cell to there
} DistanceField;

/* It must be started again when the ground changes. */
void distance_field_start(DistanceField *field, const Ground *ground, Goal goal, Cell first_asker);
void distance_field_release(DistanceField *field);

/* Writes the first `room` directions of a cheapest way. Returns its length in steps, or
 * UNREACHED. */
int distance_field_trace(DistanceField *field, Cell from, uint8_t *directions, int room);

#endif
