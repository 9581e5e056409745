/* Seeded creature files with every engine node, and the game's leaves. */
#ifndef TESTS_SUPPORT_RANDOM_TREES_H
#define TESTS_SUPPORT_RANDOM_TREES_H

#include <stdint.h>

/* Writes the creature `x`, which has the keys n, spot, mark and pack.prey, and what it includes. */
void write_random_creature(uint64_t seed);

#endif
