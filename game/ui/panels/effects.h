/* What has just happened, kept for a moment so that the map can show it. Effects only watch the
 * world's events: they cost no turn and no random number. */
#ifndef GAME_UI_PANELS_EFFECTS_H
#define GAME_UI_PANELS_EFFECTS_H

#include "game/sim/world/world.h"
#include "game/ui/panels/camera.h"

typedef enum {
    EFFECT_MISSILE,
    EFFECT_AREA,
    EFFECT_RING, // of sound
    EFFECT_HIT,
    EFFECT_SPEECH,
    EFFECT_KINDS,
} EffectKind;

typedef struct {
    EffectKind kind;
    Cell from, at;
    int reach;              // of a ring
    const Ability *ability; // of an area
    ActorId speaker;
    Ink ink;
    char *text; // a missile's glyph, a hit's number, or the words; or NULL
    int32_t turn;
    int64_t start; // in microseconds; 0 until it is first drawn
} Effect;

/* It starts as {0}. */
typedef struct {
    BT_LIST(Effect) list;
    bool is_off;
    int64_t now; // the time of the frame that is being drawn
} Effects;

/* Keeps the event if it is something to see, in or near what the camera shows. */
void effects_note(Effects *effects, const Camera *camera, const World *world, const Event *event);
/* Before a frame: starts the effects of that turn, and drops those that are over or were missed. */
void effects_advance(Effects *effects, int32_t turn, int64_t now);
/* From 0 to 1; below 0 while it waits for a missile to land. */
double effect_progress(const Effects *effects, const Effect *effect);
void effects_clear(Effects *effects);

#endif
