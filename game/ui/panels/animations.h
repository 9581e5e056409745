/* Short animations of recent events. They only watch the world, and use no turn and no random
 * number. */
#ifndef GAME_UI_PANELS_ANIMATIONS_H
#define GAME_UI_PANELS_ANIMATIONS_H

#include "game/sim/world/world.h"
#include "game/ui/panels/camera.h"

typedef enum {
    ANIMATION_MISSILE,
    ANIMATION_AREA,
    ANIMATION_RING, // of sound
    ANIMATION_HIT,
    ANIMATION_SPEECH,
    ANIMATION_KINDS,
} AnimationKind;

typedef struct {
    AnimationKind kind;
    Cell from, at;
    int reach;              // of a ring
    const Ability *ability; // of an area
    ActorId speaker;
    Ink ink;
    char *text; // a missile's glyph, a hit's number, or the words; or NULL
    int32_t turn;
    int64_t start; // in microseconds; 0 until it is first drawn
} Animation;

/* Zero-initialize it. */
typedef struct {
    BT_LIST(Animation) list;
    bool is_off;
    int64_t now; // the time of the frame that is being drawn
} Animations;

/* Starts an animation for the event, if it has one and is in or near the camera's view. */
void animations_note(Animations *animations, const Camera *camera, const World *world,
                     const Event *event);
/* Call it before each frame. It starts that turn's animations, and drops those that are over or
 * were missed. */
void animations_advance(Animations *animations, int32_t turn, int64_t now);
/* From 0 to 1; below 0 while it waits for a missile to land. */
double animation_progress(const Animations *animations, const Animation *animation);
void animations_clear(Animations *animations);

#endif
