/* A distance field: the cost from any cell to one goal, shared by everyone with that goal. It is a
 * backward A* search that pauses once it has an answer and resumes for the next query. Answers are
 * exact, so they do not depend on earlier queries. */
#ifndef GAME_GRID_DISTANCE_FIELD_H
#define GAME_GRID_DISTANCE_FIELD_H

#include "game/grid/path.h"

/* Zero-initialize a DistanceField before use. It can be restarted any number of times. */
typedef struct {
    Search search;
    Goal goal;
    Cell first_asker;  // the search spreads towards this cell
    int longest_guess; // the cap on the heuristic
} DistanceField;

/* Starts a field for `goal`. Call this again whenever the terrain changes. */
void distance_field_start(DistanceField *field, const Ground *ground, Goal goal, Cell first_asker);
void distance_field_release(DistanceField *field);

/* Writes the first `room` directions of a cheapest path. Returns the whole path's length in steps,
 * or UNREACHED. */
int distance_field_trace(DistanceField *field, Cell from, uint8_t *directions, int room);

#endif
