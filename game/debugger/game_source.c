#include "game/debugger/game_source.h"

#include "game/content/meter.h"
#include "game/content/species_fields.h"
#include "game/content/store.h"
#include "game/debugger/inquiry.h"
#include "game/narration/explain.h"
#include "game/narration/narrate.h"
#include "game/session/editor.h"
#include "game/timeline/timeline.h"

#include <limits.h>

static Game *game_of(const DebugSource *source)
{
    return ((const GameSource *)source)->game;
}

static World *world_of(const DebugSource *source)
{
    return game_world(game_of(source));
}

Actor *actor_to_study(const World *world, ActorId id)
{
    Actor *actor = world_actor(world, id);
    const bool is_here = actor && actor->body != BODY_DEAD && actor->level == world->level;
    return is_here && species_of(world, actor)->tree ? actor : NULL;
}

bool game_hides_unseen(const Game *game)
{
    const World *world = game_world(game);
    return !game->is_revealed && world->levels.count > 1 && world->outcome == OUTCOME_PLAYING;
}

Actor *game_actor_to_study(const Game *game, ActorId id)
{
    Actor *actor = actor_to_study(game_world(game), id);
    return actor && (!game_hides_unseen(game) || is_in_view(game_world(game), actor)) ? actor
                                                                                      : NULL;
}

long long attention_rank(const World *world, const Actor *actor)
{
    const Actor *player = world_player(world);
    if (!player)
        return actor_slot(actor->id);
    const int distance = actor == player ? 2 * MAX_LEVEL_SIDE
                                         : cell_distance(player->at, actor->at) +
                                               (is_object(world, actor) ? 3 * MAX_LEVEL_SIDE : 0);
    return (distance + (is_in_view(world, actor) ? 0LL : MAX_LEVEL_SIDE)) * MAX_ACTORS +
           actor_slot(actor->id);
}

/* The creature with the next higher attention_rank, or the next lower if `way` is -1. */
static const Actor *next_by_rank(const Game *game, long long rank, int way)
{
    const World *world = game_world(game);
    const Actor *next = NULL;
    long long nearest = LLONG_MAX;
    EACH_ACTOR (actor, world) {
        const long long ahead = way * (attention_rank(world, actor) - rank);
        if (ahead > 0 && ahead < nearest && game_actor_to_study(game, actor->id)) {
            nearest = ahead;
            next = actor;
        }
    }
    return next;
}

static AgentId next_agent(DebugSource *source, AgentId from, int way)
{
    const World *world = world_of(source);
    const Actor *current = actor_to_study(world, from);
    const Actor *next =
        current ? next_by_rank(game_of(source), attention_rank(world, current), way) : NULL;
    const Actor *gone = current ? NULL : world_actor(world, from);
    // If the current creature has died, prefer another of the same species.
    EACH_ACTOR (actor, world) {
        if (!next && gone && actor->species == gone->species)
            next = game_actor_to_study(game_of(source), actor->id);
    }
    if (!next)
        next = next_by_rank(game_of(source), way > 0 ? -1 : LLONG_MAX / 2, way);
    return next ? next->id : 0;
}

static AgentId chosen(DebugSource *source)
{
    return game_of(source)->timeline->focus;
}

static void choose(DebugSource *source, AgentId id)
{
    game_of(source)->timeline->focus = id;
}

static BtAgent get_agent(DebugSource *source, AgentId id)
{
    Self *self = &((GameSource *)source)->self;
    *self = (Self){.world = world_of(source), .actor = game_actor_to_study(game_of(source), id)};
    if (!self->actor)
        return (BtAgent){0};
    const ActorHistory *history = game_history(game_of(source), self->actor);
    return self_agent(self, history ? history->trace : NULL);
}

static char *agent_name(DebugSource *source, AgentId id)
{
    const Actor *actor = world_actor(world_of(source), id);
    BtText name = {0};
    if (actor)
        add_actor_label(&name, world_of(source), actor);
    return bt_text_take(&name);
}

static Timespan timespan(DebugSource *source)
{
    const Timeline *timeline = game_of(source)->timeline;
    return (Timespan){timeline->first_turn, timeline->world->turn, timeline_last_turn(timeline),
                      timeline->position, timeline->revision};
}

static SeekResult seek(DebugSource *source, int32_t turn)
{
    Timeline *timeline = game_of(source)->timeline;
    const int position = timeline->position;
    timeline_seek(timeline, bt_max(turn, timeline->first_turn));
    const bool is_stopped = meter_take_stop();
    const bool is_at_end = timeline->position == position && turn != timeline->world->turn &&
                           !timeline_is_cut_short(timeline);
    const bool is_missing = turn != timeline->world->turn && turn >= timeline->first_turn &&
                            turn <= timeline_last_turn(timeline) &&
                            !timeline_is_cut_short(timeline);
    game_adopt_trees(game_of(source));
    return is_stopped   ? SEEK_STOPPED
           : is_missing ? SEEK_MISSING
           : is_at_end  ? SEEK_AT_END
                        : SEEK_DONE;
}

static Answer ask(DebugSource *source, Question question)
{
    return inquire(game_of(source)->timeline, question);
}

static bool follow(DebugSource *source, const Answer *answer, const BtFact *fact, Question *lead)
{
    return follow_fact(world_of(source), answer, fact, lead);
}

static RecentBranches recent_branches(DebugSource *source, AgentId id)
{
    const Actor *actor = world_actor(world_of(source), id);
    const ActorHistory *history = game_history(game_of(source), actor);
    RecentBranches recent = {.trouble = spot_trouble(actor, history)};
    for (; recent.count < MAX_RECENT_BRANCHES && actor_history_recent(history, recent.count);
         recent.count++)
        recent.names[recent.count] = actor_history_recent(history, recent.count)->branch;
    return recent;
}

static TimelineTracks tracks(DebugSource *source, AgentId id, BtNodeId node)
{
    Timeline *timeline = game_of(source)->timeline;
    return id ? tracks_of_creature(timeline, id, node) : tracks_of_all(timeline);
}

static Departures departures(DebugSource *source)
{
    return recent_departures(game_of(source)->timeline);
}

static void put_game_value(DebugSource *source, BtText *out, const char *name, BtValue value)
{
    put_value(out, name, world_of(source), value);
}

static double number_of(DebugSource *source, uint32_t entity)
{
    const Actor *actor = world_actor(world_of(source), entity);
    return actor ? actor->number : -1;
}

static EditorState editor_state(DebugSource *source)
{
    const Game *game = game_of(source);
    const Mount *trial = editor_on_trial(game);
    return (EditorState){&game->content->mounts, &game->edits, game->reloader.problems,
                         trial ? trial->path : NULL};
}

static const BtTree *latest_tree(DebugSource *source, AgentId id)
{
    return game_of(source)->content->latest.items[world_actor(world_of(source), id)->species]->tree;
}

static const BtParam *body_fields(DebugSource *source, AgentId id)
{
    return &kind_sections[species_of(world_of(source), world_actor(world_of(source), id))->kind];
}

static Paths users_of(DebugSource *source, const char *path)
{
    return users_of_file(game_of(source)->content, path);
}

static char *try_edit(DebugSource *source, const BtTree *tree, const BtEdit *edit)
{
    return editor_try(game_of(source), tree, edit);
}

static char *apply(DebugSource *source, const BtTree *tree, BtEdited edited)
{
    return editor_apply(game_of(source), tree, edited);
}

static char *step(DebugSource *source, int way)
{
    return editor_step(game_of(source), way);
}

static void drop_trials(DebugSource *source)
{
    editor_drop_trials(game_of(source));
}

GameSource game_source(Game *game)
{
    static const DebugEditor editor = {editor_state, latest_tree, body_fields, users_of,
                                       try_edit,     apply,       step,        drop_trials};
    return (GameSource){
        .source = {game->content->registry, &editor, next_agent, chosen, choose, get_agent,
                   agent_name, timespan, seek, ask, follow, recent_branches, tracks, departures,
                   .put_value = put_game_value, .number_of = number_of},
        .game = game,
    };
}
