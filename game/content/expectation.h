/* What a map expects to happen on it: its `test`. */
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
    // When.
    int32_t on, by, from, until;
    bool always, never;
    // What.
    const char *runs;
    const char *fails;
    const char *detached;
    const char *does;
    const char *beside;
    const BtJson *at;
    const BtJson *that;
    const char *why;
    const char *log;
    bool gone;
    const char *note;

    Cell place; // of `at`
    const BtJson *json;
} Expectation;

typedef struct MapTest {
    const char *keys;
    bool autopilot;
    int32_t turns;
    int32_t seeds;
    const char *seed; // as text, since it may not fit a double; or NULL
    const BtJson *expect;
    BT_LIST(Expectation) expectations;
} MapTest;

extern const BtParam test_params[];
extern const BtParam expectation_params[];

void expectation_read(Expectation *claim, const BtJson *json, BtDiagnostics *diagnostics);
/* Reports each creature, node or key that the claim names and the latest trees lack. */
void expectation_check_names(const Expectation *claim, const Map *map, ContentStore *content,
                             BtDiagnostics *diagnostics);
/* Reads a map's test or a lesson's check, reporting any errors. Free it with map_test_destroy. */
MapTest *map_test_read(const BtJson *json, BtDiagnostics *diagnostics);
void map_test_destroy(MapTest *test);

/* Whether `name` means this node: its name or its type, after any ancestors, as in "fight > chase".
 */
bool node_is_named(const BtTree *tree, BtNodeId node, const char *name);

#endif
