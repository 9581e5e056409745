/* The population of each species over time, for one game or summed over many.
 *
 * The number of samples is fixed, so they grow further apart as a game goes on. A game that has
 * ended counts with its final numbers in all later samples. */
#ifndef GAME_TOOLS_POPULATION_H
#define GAME_TOOLS_POPULATION_H

#include "game/tools/census.h"

enum {
    POPULATION_SAMPLES = 64,
};

/* Holds no pointers, so that processes can share it. Allocate population_size() zeroed bytes. */
typedef struct {
    int games;
    int doublings;     // how often the interval between samples has doubled
    int32_t last_turn; // the last turn of the longest game
    struct {
        int64_t samples[POPULATION_SAMPLES];
        int64_t last;
    } kinds[]; // by species
} Population;

size_t population_size(int kinds);
/* Records a game's census. Call it on every turn from 0. */
void population_note(Population *population, const Census *census, int32_t turn);
/* Adds `part` to `sum`. The order of parts does not matter. May lower the resolution of `part`. */
void population_add(Population *sum, Population *part, int kinds);

/* How many samples it takes to cover the longest game. */
int population_sample_count(const Population *population);
int32_t population_turn(const Population *population, int sample);
double population_mean(const Population *population, int species, int sample);
bool population_changes(const Population *population, int species);

/* Appends a bar chart that is `rows` lines high, and below it an axis labelled with turns. */
void population_draw(BtText *out, const Population *population, int species, int rows);

#endif
