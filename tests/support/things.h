/* A scene for tests of things. `x` is the doer, `v` and `w` are enemies of its that only wait, `f`
 * is its friend, and `o` is an object. */
#ifndef TESTS_SUPPORT_THINGS_H
#define TESTS_SUPPORT_THINGS_H

#include "tests/support/scene.h"

/* `more` is the rest of its body, each field followed by a comma. It has the keys n and u. */
void write_doer(const char *more, const char *root);
/* `kind` is "object", "status" or "item". `rest` is more of the top level, after a comma. */
void write_thing(const char *kind, const char *name, const char *fields, const char *rest);
Game *things_start(const char *rows);

/* Like things_start, but v and w have `more` in their bodies, and the key `seen`. */
Game *things_start_against(const char *rows, const char *more);
/* `x` performs this ability once, on the first turn, at `target`. That turn is played. */
Game *perform_once(const char *rows, const char *ability, const char *target);

/* Each actor but the player, as "name x,y hp", in the order of their slots. */
const char *roll_call(const Game *game);
/* On one line, without the turns. */
const char *log_of(const Game *game);
/* What `bestiary check` says of the doer's file. */
const char *doers_errors(const char *more);

#endif
