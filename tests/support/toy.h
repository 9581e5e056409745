/* A small host with a world of its own, which meets the library through its public headers alone.
 *
 *   groups     things, nobody
 *   keys       self
 *   functions  worth(thing), height(place), and asked(v), which gives v and counts its calls
 *   shown      a thing's `worth`, and `next`, the thing after it */
#ifndef TESTS_SUPPORT_TOY_H
#define TESTS_SUPPORT_TOY_H

#include "tests/support/rig.h"

enum {
    TOY_SIDE = 48,
    MOST_THINGS = 1100,
};

typedef struct {
    BtPlace self;
    bool is_wall[TOY_SIDE][TOY_SIDE]; // by row
    BtValue heights[TOY_SIDE][TOY_SIDE];
    BtValue things[MOST_THINGS]; // each with its index for an id
    BtValue worths[MOST_THINGS];
    int count;
    int asked;
} Toy;

BtRegistry *toy_registry(void);
/* An open field, with the agent at (10,10). It lasts until the next rig starts. */
Rig *toy_start(const char *json);
Toy *toy_of(const Rig *rig);
void toy_add(Toy *toy, int x, int y, BtValue worth);
/* A key's value, as an explanation would give it. */
const char *rig_value(const Rig *rig, const char *key);

#endif
