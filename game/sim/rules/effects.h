/* The table of consequences: all that an ability can do. A new kind is one function and one row. */
#ifndef GAME_SIM_RULES_EFFECTS_H
#define GAME_SIM_RULES_EFFECTS_H

#include "game/sim/world/formula.h"
#include "game/sim/world/watcher.h"

/* One consequence, as it falls on one victim or cell. */
typedef struct {
    Reading reading;
    const Effect *effect;
    Actor *victim; // alive; but only for a type that falls on victims
    Cell cell;
    int times; // that it has been told of so far, in this landing
} Landing;

typedef enum {
    FALLS_ON_VICTIMS,
    FALLS_ON_CELLS,
    FALLS_ONCE,
} Falls;

typedef struct {
    const char *name;
    void (*apply)(Landing *landing);
    Falls falls;
    const char *needs, *takes; // its fields, required and optional, with spaces between
    /* In a player's words. {field} stands for that field, and what is in [] goes if its field does.
     */
    const char *summary;
    const char *doc;
    bool is_harmful;
} EffectType;

extern const EffectType effect_types[];
/* In the same order; ends with NULL. */
extern const char *const effect_names[];

/* Emits the event for what has no kind of its own. `subject` may be NULL, for a change of the
 * ground. */
void tell(Landing *landing, const Actor *subject, Verb verb, const char *rest);

#endif
