/* Short animations of recent events. They never change the world, take a turn or draw a random
 * number. */
#ifndef GAME_UI_PANELS_ANIMATIONS_H
#define GAME_UI_PANELS_ANIMATIONS_H

#include "game/sim/rules/abilities.h"
#include "game/sim/world/world.h"
#include "game/ui/panels/camera.h"

typedef enum {
    ANIMATION_MISSILE,
    ANIMATION_AREA,
    ANIMATION_RING, // a ring of sound
    ANIMATION_HIT,
    ANIMATION_SPEECH,
    ANIMATION_KINDS,
} AnimationKind;

typedef struct {
    AnimationKind kind;
    Cell from, at;
    int reach;              // a ring's final radius
    Landing landing;        // of an ability
    const Ability *ability; // the ability that made an area effect
    ActorId speaker;
    Ink ink;
    char *text; // a missile's glyph, a hit's number, or the words; or NULL
    int32_t turn;
    int64_t start; // in microseconds; 0 until the animation is first drawn
} Animation;

/* Zero-initialize this struct. */
typedef struct {
    BT_LIST(Animation) list;
    bool is_off;
    int64_t now; // the time of the frame that is being drawn
} Animations;

/* Starts an animation if the event is of a kind that has one, and is in view or near the player. */
void animations_note(Animations *animations, const Camera *camera, const World *world,
                     const Event *event);
/* Call this before each frame. It starts the animations of `turn`. It drops those that have ended,
 * and those of other turns that never started. */
void animations_advance(Animations *animations, int32_t turn, int64_t now);
/* The progress from 0 to 1. It is negative while the animation waits for a missile to land. */
double animation_progress(const Animations *animations, const Animation *animation);
void animations_clear(Animations *animations);

#endif
