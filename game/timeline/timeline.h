/* A world and its past. The past is stored as the list of inputs, with occasional snapshots. To
 * reach any moment, the timeline restores the snapshot before it and replays the inputs. */
#ifndef GAME_TIMELINE_TIMELINE_H
#define GAME_TIMELINE_TIMELINE_H

#include "game/narration/actor_history.h"
#include "game/narration/journal.h"
#include "game/sim/world/world.h"
#include "game/timeline/input.h"

typedef struct {
    int position; // how many inputs had been applied
    World *world;
    ActorHistories histories;
    size_t size;
    // These fields are for a keyframe that came from a save: see saved_past.c.
    bool is_saved;
    bool may_not_replay;  // it came from another release, or from a save that was edited by hand
    bool follows_gap;     // the replay from the previous saved keyframe cannot go past `checked`
    int checked;          // that replay is known to match the original up to this position
    int32_t checked_turn; // the world's turn at `checked`
} Keyframe;

typedef BT_LIST(Keyframe) Keyframes;

void keyframe_release(Keyframe *keyframe);

typedef enum {
    TRACING_OFF,
    TRACING_NEARBY, // all actors; in a crowd, only those near the player or the chosen actor
    TRACING_ALL,
} Tracing;

/* Callbacks for each time that an actor acts, and for each event. They run after the actors'
 * histories are updated. Each callback is optional. */
typedef struct Listener {
    void *context;
    void (*after_turn)(void *context, World *world, Actor *actor, const ActorHistory *history,
                       TurnReport report);
    void (*event)(void *context, const World *world, const Event *event);
    void (*before_tick)(void *context, World *world, Actor *actor);
    const struct Listener *next; // optional: another listener, which is told afterwards
} Listener;

typedef BT_LIST(Input) Inputs;

typedef struct {
    World *world; // the world at the moment in view; moving in time invalidates this pointer
    ActorHistories histories;
    Inputs inputs;
    bool has_rerun;     // there has been a rerun since the player last acted
    int32_t rerun_turn; // the turn on which the earliest of those reruns began
    int revision;       // counts the changes to the inputs
    int rewrites;       // counts the changes that did not just add inputs at the end
    int position;       // how many inputs have been applied to `world`
    int32_t first_turn; // the world's turn before any input

    Keyframes keyframes;   // sorted by position
    size_t budget;         // the most bytes to use for keyframes; with 0, no past is kept
    size_t old_trees_size; // bytes of old tree versions, which count against the budget
    int work_since_keyframe;

    Journal journal;
    bool keeps_log;
    // The furthest position that has been played. Inputs lie beyond it only when a rerun with
    // edited trees has stopped early.
    int present;
    bool has_departed; // the latest input's result did not match its recorded hash
    uint64_t actions;  // a hash of the actions so far in this turn, for the digest

    int64_t turn_cost; // CPU microseconds of the latest turn, measured only in a crowded world
    Tracing tracing;
    ActorId focus;
    Listener listener;
    Watcher watcher;
} Timeline;

enum {
    DEFAULT_HISTORY_MEBIBYTES = 256,
    LEAST_HISTORY_BUDGET = 1, // keeps only the start and the inputs

    BEFORE_ALL_INPUTS = -1, // the position of a message from before the first input
};

/* Takes ownership of `world` and `histories`. */
Timeline *timeline_create(World *world, ActorHistories histories, Tracing tracing, size_t budget);
/* Returns a new timeline that starts from the moment in view, and keeps no past. */
Timeline *timeline_fork(const Timeline *timeline);
void timeline_destroy(Timeline *timeline);

/* Applies an input and records it. If the past is in view, the later inputs are dropped first.
 * Returns NULL on success, or why nothing was done. */
const char *timeline_apply(Timeline *timeline, Input input);
/* Applies the next recorded input. Returns false if none is left, or if the game has ended. */
bool timeline_advance(Timeline *timeline);

/* Applies recorded inputs until a turn has been played. Returns false if no turn was left. */
bool timeline_advance_turn(Timeline *timeline);

static inline bool timeline_is_in_past(const Timeline *timeline)
{
    return timeline->position < timeline->inputs.count;
}

/* Whether edited trees have ended the game here, although more turns are recorded. */
static inline bool timeline_is_cut_short(const Timeline *timeline)
{
    return timeline_is_in_past(timeline) && timeline->world->outcome != OUTCOME_PLAYING &&
           timeline->inputs.items[timeline->position].kind == INPUT_ACTION;
}
/* How many of the log's messages had happened by the moment in view. */
int timeline_messages_in_view(const Timeline *timeline);

/* --- Keyframes, and moving in time. */

int32_t timeline_last_turn(const Timeline *timeline);
/* Moves to just after `turn`, or to the nearest available turn. If the user stops the progress bar,
 * the timeline stays at the turn that it has reached. */
void timeline_seek(Timeline *timeline, int32_t turn);
/* Like timeline_seek, for a position in the inputs. */
void timeline_seek_position(Timeline *timeline, int position);

/* Returns a temporary copy of the timeline at `position`, for which timeline_doubt_at must return
 * NULL. The later inputs are the copy's future. The copy keeps no past, and traces `focus`. Returns
 * NULL if there is no past to replay, or if the user stops the replay. */
Timeline *timeline_copy_at(const Timeline *timeline, int position, ActorId focus);

/* Like timeline_copy_at, for a turn. If part of a loaded past no longer replays between the current
 * turn and `turn`, the copy is at the nearest turn on this side of that part. */
Timeline *timeline_revisit(Timeline *timeline, int32_t turn, ActorId focus);

/* Replaces all reloads after the current position with one reload of the species in `cast`. Keeps
 * the other inputs. */
void timeline_reload_future(Timeline *timeline, const Cast *cast);

/* Discards the inputs, keyframes and messages that come after the moment in view. */
void timeline_drop_future(Timeline *timeline);
/* Collapses consecutive reloads at the end of the history into the last one. */
void timeline_merge_reloads(Timeline *timeline);
/* Takes a keyframe if enough has happened since the last one. Drops keyframes if over budget. */
void timeline_keep_pace(Timeline *timeline);
size_t timeline_history_size(const Timeline *timeline);

/* The index of the last keyframe at or before `position`, or -1. */
int timeline_keyframe_before(const Timeline *timeline, int position);

/* Replaces the moment in view with a copy of the keyframe. */
void timeline_restore(Timeline *timeline, const Keyframe *keyframe);

/* --- The past of a loaded game. It is replayed and checked when somebody first looks at it. */

/* Gives a new timeline its saved past, and takes ownership of `inputs` and of the keyframes'
 * worlds. The timeline's world is the one at position `present`. `earlier` has the saved keyframes
 * before that position, in order, starting with position 0. */
void timeline_adopt_past(Timeline *timeline, Inputs inputs, int present, Keyframes earlier);

/* Replays enough of the saved past to know whether the positions from `first` to `last` replay as
 * they were played. The moment in view does not change. Returns false if the user stops it. */
bool timeline_check_past(Timeline *timeline, int first, int last);

/* If `position` is in a part of a loaded past that is unchecked or failed to replay, returns the
 * saved keyframe that ends that part. Otherwise returns NULL. */
const Keyframe *timeline_doubt_at(const Timeline *timeline, int position);

/* A range of positions, including both ends. */
typedef struct {
    int first, last;
} Stretch;

/* The positions around `position` that are known to replay as they were played. */
Stretch timeline_true_stretch(const Timeline *timeline, int position);

/* Says which turns are known not to replay as they were played (caller frees), or NULL if none. */
char *timeline_describe_gaps(const Timeline *timeline);

/* --- Reruns: replaying the player's inputs with the current trees, up to the first difference. */

enum {
    RERUN_TURNS = 20,
    REWOUND_TURNS = 10, // how far a rewind goes back after the player dies
};

/* Zero-initialize it. */
typedef struct {
    char *verdict;
    bool has_differed;
    ActorId who;                   // who caused the difference, or 0
    int32_t first_turn, last_turn; // the turns on which the rerun began and stopped
    Cells old_route;               // the route that `who` took from last_turn on, before the rerun
} Rerun;

/* Goes back to `turn` and replays with `cast`. The replay becomes the game's history. It stops at
 * the first difference, with the remaining inputs as the future, or else after the last input. */
void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun);
/* The turn at which a new rerun should start. `last` is the previous rerun. */
int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last);
void rerun_release(Rerun *rerun);

#endif
