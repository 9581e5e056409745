/* The parts of the `test` command. */
#ifndef GAME_CLI_TESTING_H
#define GAME_CLI_TESTING_H

#include "game/cli/opening.h"
#include "game/tools/repair.h"

/* --- test_report.c. Both functions restart `game`, to replay the failure. */

void print_failure(const Call *call, Game *game, Failure failure);
void put_failure(BtText *out, const Call *call, Game *game, Failure failure);

/* --- test_repair.c. Each function adds its result to the open object in `json`, or prints the
 * result if `json` is NULL. */

void write_shrunk_scene(const Call *call, Game *game, Failure failure, int jobs, BtText *json);
void offer_repairs(const Call *call, Game *game, Failure failure, int jobs, BtText *json);

#endif
