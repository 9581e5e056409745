/* A creature's mood, shown as a mark on the map. It is derived from the creature's real state. */
#ifndef GAME_NARRATION_MOOD_H
#define GAME_NARRATION_MOOD_H

#include "game/sim/world/world.h"

typedef enum {
    MOOD_CALM, // as the player and objects always are
    MOOD_ASLEEP,
    MOOD_STUNNED,
    MOOD_SUSPICIOUS, // it has a fresh clue, of a kind that its tree reads
    MOOD_ALERTED,    // it perceives an enemy, has just been hurt, or is running away
    MOOD_COUNT,
} Mood;

bool is_fleeing(const World *world, const Actor *actor);
Mood mood_of(const World *world, const Actor *actor);

#endif
