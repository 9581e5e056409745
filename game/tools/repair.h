/* Helps to repair a failing test: finds a smaller scene that still fails, and small edits that make
 * the test pass. */
#ifndef GAME_TOOLS_REPAIR_H
#define GAME_TOOLS_REPAIR_H

#include "game/tools/judge.h"

typedef struct {
    const MapTest *test;
    const Expectation *claim; // the one that failed
    uint64_t seed;            // the seed with which it failed
} Failure;

/* --- shrink.c */

/* Returns the text of a minimal map, to be saved at `path` (caller frees). In that map the same
 * expectation fails, and the same node chooses the failing creature's action. */
char *shrink_scene(Game *game, Failure failure, const char *path, int jobs);

/* --- mutations.c */

/* One small edit to a node. */
typedef struct {
    const BtTree *tree;
    BtNodeId node;
    int places;            // if not 0, the node moves this many places among its siblings
    BtSetting settings[2]; // the fields to set, if `places` is 0
    int setting_count;
    int size; // roughly, how many characters change
    const char *description;
} Mutation;

typedef struct {
    BT_LIST(Mutation) list;
    BtArena arena;
} Mutations;

void add_mutations(Mutations *mutations, const BtTree *tree, BtNodeId node);
BtEdited mutation_apply(const Mutation *mutation);
void mutations_release(Mutations *mutations);

/* --- suggest.c */

enum {
    MOST_SUGGESTIONS = 3,
};

typedef struct {
    char *description;           // such as: in "flee", change "while" to hp < 4
    const char *path, *old_text; // these belong to the game
    char *text;
} Suggestion;

typedef struct {
    Suggestion items[MOST_SUGGESTIONS]; // the smallest first
    int count;
    int tried, possible; // how many edits
} Suggestions;

/* Tries edits to the trees of the creatures that the test names, for a fixed amount of work. It
 * changes neither the game nor any file. */
Suggestions suggest_repairs(Game *game, Failure failure, int jobs);

void suggestions_release(Suggestions *suggestions);

#endif
