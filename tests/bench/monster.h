/* The leaves of monster31, a tree of 31 nodes. They are compiled apart, so that neither contender
 * can inline them. */
#ifndef TESTS_BENCH_MONSTER_H
#define TESTS_BENCH_MONSTER_H

#include <bestiary/tools.h>

typedef struct {
    uint32_t story; // a hash of its actions
    uint32_t current, left;
    uint32_t senses;
} Monster;

#define MONSTER_LEAVES(CONDITION, ACTION)           \
    CONDITION(low_hp, (senses & 255) < 64)          \
    CONDITION(sees_enemy, (senses >> 8 & 3) == 0)   \
    CONDITION(cornered, (senses >> 10 & 3) == 0)    \
    CONDITION(adjacent, (senses >> 12 & 7) < 3)     \
    CONDITION(heard_noise, (senses >> 15 & 7) == 0) \
    CONDITION(hungry, (senses >> 18 & 15) >= 11)    \
    CONDITION(sees_food, (senses >> 22 & 1) == 1)   \
    CONDITION(smells_prey, (senses >> 23 & 7) < 2)  \
    CONDITION(tired, (senses >> 26 & 7) == 0)       \
    ACTION(flee, 1, 3)                              \
    ACTION(attack, 2, 1)                            \
    ACTION(chase, 3, 4)                             \
    ACTION(investigate, 4, 3)                       \
    ACTION(look_around, 5, 1)                       \
    ACTION(eat, 6, 2)                               \
    ACTION(track, 7, 3)                             \
    ACTION(rest, 8, 6)                              \
    ACTION(wander, 9, 1)

#define DECLARE_LEAF(name, ...) BtStatus monster_##name(BtTick *tick, const void *args);
MONSTER_LEAVES(DECLARE_LEAF, DECLARE_LEAF)

/* Each condition again, for a host's key. */
#define DECLARE_KEY(name, ...) BtBelief monster_read_##name(void *host, int id);
#define SKIP_LEAF(...)
MONSTER_LEAVES(DECLARE_KEY, SKIP_LEAF)

#endif
