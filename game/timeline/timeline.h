/* A world and its past. The past is the list of inputs, with snapshots here and there: any moment
 * is reached by restoring the snapshot before it and replaying. */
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
} Keyframe;

typedef enum {
    TRACING_OFF,
    TRACING_NEARBY, // everyone in a small world; in a crowd, those near the chosen actor
    TRACING_ALL,
} Tracing;

/* Called for each activation and event, after the histories are updated. Each function is
 * optional. */
typedef struct {
    void *context;
    void (*after_turn)(void *context, World *world, Actor *actor, const ActorHistory *history,
                       TurnReport report);
    void (*event)(void *context, const World *world, const Event *event);
    void (*before_tick)(void *context, World *world, Actor *actor);
} Listener;

typedef BT_LIST(Input) Inputs;

/* The history that reruns have replaced. It is kept until the player acts. */
typedef struct {
    Inputs inputs; // the inputs as first played; empty if there has been no rerun
    int position;  // the two histories agree up to here
    int32_t turn;  // at that position
} Played;

typedef struct {
    World *world; // the moment in view; any move in time invalidates it
    ActorHistories histories;
    Inputs inputs;
    Played played;
    int revision;       // counts the changes to the inputs
    int position;       // how many inputs have been applied to `world`
    int32_t first_turn; // the world's turn before any input

    BT_LIST(Keyframe) keyframes; // by position
    size_t budget;               // bytes for the keyframes; 0 keeps no past
    size_t old_trees_size;       // old trees count against the budget too
    int work_since_keyframe;

    Journal journal;
    bool keeps_log;
    int narrated; // inputs before this position are in the log already

    int64_t turn_cost; // CPU microseconds of the latest turn, measured in a crowd
    Tracing tracing;
    ActorId focus;
    Listener listener;
    Watcher watcher;
} Timeline;

enum {
    DEFAULT_HISTORY_MEBIBYTES = 256,

    BEFORE_ALL_INPUTS = -1, // the position of a message that came with a save
};

/* Takes ownership of `world` and `histories`. */
Timeline *timeline_create(World *world, ActorHistories histories, Tracing tracing, size_t budget);
/* Another timeline that starts from the moment in view, and keeps no past. */
Timeline *timeline_fork(const Timeline *timeline);
void timeline_destroy(Timeline *timeline);

/* Applies an input and records it. In the past, this drops the old future. Returns NULL; or why
 * nothing was done. */
const char *timeline_apply(Timeline *timeline, Input input);
/* Applies the next recorded input. Returns false at the end of those, or of the game. */
bool timeline_advance(Timeline *timeline);

/* Applies recorded inputs until a turn has been played. Returns false if none was left. */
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
/* Moves to just after that turn, or the nearest one available. If the user stops the progress bar,
 * it stays at the turn that it has reached. */
void timeline_seek(Timeline *timeline, int32_t turn);
/* Returns a temporary timeline at that turn (or the nearest available), with this one's remaining
 * inputs as its future. It keeps no past, and traces `focus`. Returns NULL if there is no past to
 * replay, or the user stops it. */
Timeline *timeline_revisit(const Timeline *timeline, int32_t turn, ActorId focus);

/* Makes the recorded future use one cast from the moment in view on. Other inputs are kept. */
void timeline_reload_future(Timeline *timeline, const Cast *cast);
/* Undoes every rerun since the player last acted, and moves to where the earliest began. */
void timeline_undo_reruns(Timeline *timeline);
/* Forgets all that came after the moment in view. */
void timeline_drop_future(Timeline *timeline);
/* Collapses consecutive reloads at the end of the history into the last one. */
void timeline_merge_reloads(Timeline *timeline);
/* Takes a snapshot if enough has happened since the last, and keeps within the budget. */
void timeline_keep_pace(Timeline *timeline);
size_t timeline_history_size(const Timeline *timeline);

/* --- Replaying the player's inputs under the current trees, to the first difference. */

enum {
    RERUN_TURNS = 20,
    REWOUND_TURNS = 10, // after a death
};

/* Zero-initialize it. */
typedef struct {
    char *verdict;
    bool has_differed;
    ActorId who;                   // who caused the difference, or 0
    int32_t first_turn, last_turn; // where it began, and where it stopped
    Cells old_route;               // that actor's old route from there on
} Rerun;

/* Goes back to `turn`, and makes the replay the game's history from there. It leaves the game at
 * the first difference, with the rest of the inputs as its future; or at their end. */
void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun);
/* The turn at which a new rerun should start. `last` is the previous rerun. */
int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last);
void rerun_release(Rerun *rerun);

#endif
