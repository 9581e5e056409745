/* Abilities, triggers, rules, statuses, objects and tables that are generated from a seed. */
#ifndef TESTS_SUPPORT_RANDOM_THINGS_H
#define TESTS_SUPPORT_RANDOM_THINGS_H

#include "ai/base/random.h"
#include "tests/support/things.h"

#define ROOM_OF_THINGS "@o.x.,v\n.x;#.o.\nv..+.fx"

/* Writes the files for things_start. */
void write_any_things(BtRandom *random);
/* Plays from `turn` to `last`, with a player who walks about and uses things. */
void play_with_things(Game *game, int turn, int last);

#endif
