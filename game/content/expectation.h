/* A map's `test`: expectations about what happens when the map is played. */
#ifndef GAME_CONTENT_EXPECTATION_H
#define GAME_CONTENT_EXPECTATION_H

#include "game/content/map.h"

enum {
    NOT_GIVEN = -1,
};

/* An expectation about some actors. All of its given parts must hold for the same actor. */
typedef struct {
    const char *who;
    int32_t count;
    // The turns on which the conditions are checked.
    int32_t on, by, from, until;
    bool always, never;
    // The conditions.
    const char *runs;
    const char *fails;
    const char *detached;
    const char *does;
    const char *beside;
    const BtJson *at;
    const BtJson *that;
    const char *why;
    const char *log;
    bool gone, stuck, flips;
    const char *note;

    Cell place; // the cell that `at` gives
    const BtJson *json;
} Expectation;

typedef struct MapTest {
    const char *keys;
    bool autopilot;
    int32_t turns;
    int32_t seeds;
    const char *seed; // kept as text, since a seed may not fit in a double; or NULL
    const BtJson *expect;
    BT_LIST(Expectation) expectations;
} MapTest;

extern const BtParam test_params[];
extern const BtParam expectation_params[];

void expectation_read(Expectation *claim, const BtJson *json, BtDiagnostics *diagnostics);
/* Reports each creature, node or key that the expectation names but the latest trees lack. */
void expectation_check_names(const Expectation *claim, const Map *map, ContentStore *content,
                             BtDiagnostics *diagnostics);
/* Reads a map's test or a lesson's check, reporting any errors. Free it with map_test_destroy. */
MapTest *map_test_read(const BtJson *json, BtDiagnostics *diagnostics);
void map_test_destroy(MapTest *test);

/* Whether `name` is the node's name or type, or a path to it such as "fight > chase". */
bool node_is_named(const BtTree *tree, BtNodeId node, const char *name);

#endif
