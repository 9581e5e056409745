/* A small game, for tests of the world. Its JSON uses ` for quotes. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "game/session/game.h"
#include "tests/support/testing.h"

/* `rows` are separated by line feeds. `more` is the rest of the map's fields, legend included. The
 * game lasts until the next one starts. */
Game *scene_start(const char *rows, const char *more);
Game *scene_open(const char *map_path, uint64_t seed);
Game *scene_open_with(GameOptions options);
/* Writes a creature file that scenes will find before the shipped ones. */
char *scene_creature(const char *name, const char *body, const char *root);

/* Every shipped creature, and the things that they mention. Caller destroys. */
ContentStore *scene_whole_cast(void);

/* Presses the keys; each should come to a turn, unless it is part of a longer command. */
void scene_press(Game *game, const char *keys);
void scene_wait(Game *game, int turns);

/* Polls the autosave, a second later than the last time, until any draft is finished. Returns the
 * problem that it reported, or NULL. */
const char *scene_autosave(Game *game);

/* By name, kind or glyph. It fails the test if there is none alive. */
Actor *scene_actor(const Game *game, const char *name);
/* One of its keys, as the overlay would show it. */
const char *scene_belief(const Game *game, const char *name, const char *key);
/* Its top-level branch, and its action, in its latest activation. */
const char *scene_branch(const Game *game, const char *name);
const char *scene_action(const Game *game, const char *name);
/* The whole reason for its latest action, as one sentence. */
const char *scene_why(const Game *game, const char *name);
const char *scene_log(const Game *game);

#define assert_at(actor, at_x, at_y)                                    \
    assert_string_equal(text_of("%d,%d", (actor)->at.x, (actor)->at.y), \
                        text_of("%d,%d", (at_x), (at_y)))

#endif
