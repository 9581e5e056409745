/* Measures a trial's games. */
#include "game/tools/trial.h"

#include "ai/base/random.h"
#include "game/content/meter.h"
#include "game/session/controls.h"

#include <math.h>
#include <string.h>

static const char nobody[] = "nobody";

static int compare_measures(const Measure *one, const Measure *other)
{
    if (one->kind != other->kind)
        return one->kind < other->kind ? -1 : 1;
    const int order = strcmp(one->who, other->who);
    return order != 0 ? order : strcmp(one->branch, other->branch);
}

/* The measure's column, or -1. `place` gets its position in the sorted list, or where it would
 * go. */
static int search_measures(const Trial *trial, const Measure *wanted, int *place)
{
    int low = 0;
    for (int high = trial->sorted.count; low < high;) {
        *place = (low + high) / 2;
        const int column = trial->sorted.items[*place];
        const int order = compare_measures(&trial->measures.items[column], wanted);
        if (order == 0)
            return column;
        if (order < 0)
            low = *place + 1;
        else
            high = *place;
    }
    *place = low;
    return -1;
}

int trial_find_measure(const Trial *trial, MeasureKind kind, const char *who, const char *branch)
{
    return search_measures(trial, &(Measure){kind, who, branch}, &(int){0});
}

static void add_measure(Trial *trial, MeasureKind kind, const char *who, const char *branch,
                        int species)
{
    const Measure measure = {kind, who, branch, species};
    int place = 0;
    if (search_measures(trial, &measure, &place) >= 0)
        return;
    (void)BT_PUSH(trial->sorted);
    int *slot = &trial->sorted.items[place];
    memmove(slot + 1, slot, (size_t)(trial->measures.count - place) * sizeof *slot);
    *slot = trial->measures.count;
    *BT_PUSH(trial->measures) = measure;
}

static const char *level_label(const World *world, int level)
{
    char *label = bt_format("level %d", level + 1);
    const BtSymbol symbol = bt_registry_text(world->cast->registry, label).symbol;
    free(label);
    return bt_registry_text_of(world->cast->registry, symbol);
}

static void list_measures(Trial *trial)
{
    const World *world = game_world(trial->game);
    const Cast *cast = world->cast;
    const int first = world->player ? PLAYER_SPECIES : PLAYER_SPECIES + 1;
    for (int species = first; species < cast->count; species++) {
        if (cast->species[species]->kind == KIND_CREATURE)
            add_measure(trial, MEASURE_WIN, side_name(cast->species[species]), "", species);
    }
    add_measure(trial, MEASURE_WIN, nobody, "", NO_SPECIES);
    add_measure(trial, MEASURE_TURNS, "game", "", NO_SPECIES);
    for (int level = 1; level < world->levels.count; level++)
        add_measure(trial, MEASURE_DEPTH, level_label(world, level), "", NO_SPECIES);
    for (int species = first; species < cast->count; species++) {
        const Species *kind = cast->species[species];
        if (kind->kind != KIND_CREATURE)
            continue;
        for (MeasureKind measure = MEASURE_SURVIVAL; measure <= MEASURE_TAKEN; measure++)
            add_measure(trial, measure, kind->name, "", species);
        for (BtNodeId node = 0; kind->tree && node < bt_tree_node_count(kind->tree); node++) {
            if (bt_type_is_leaf(bt_node_type(kind->tree, node)) &&
                bt_node_service(kind->tree, node) == BT_NO_NODE &&
                !bt_node_is_off(kind->tree, node))
                add_measure(trial, MEASURE_BRANCH, kind->name, bt_branch_label(kind->tree, node),
                            species);
        }
        if (kind->tree)
            add_measure(trial, MEASURE_BRANCH, kind->name, bt_branch_label(kind->tree, BT_NO_NODE),
                        species);
    }
}

typedef struct {
    int dead, activations;
    const char *branch; // the latest branch taken, cached since the next is usually the same
    int column;         // the column of `branch`
} Toll;

typedef struct {
    const Trial *trial;
    double *row;
    Census census;
    Toll *tolls;    // by species
    int deepest;    // the deepest level reached
    uint64_t story; // a hash of what every actor has done so far
} Tally;

static void add_to(const Tally *tally, MeasureKind kind, const char *who, const char *branch,
                   double amount)
{
    const int index = trial_find_measure(tally->trial, kind, who, branch);
    if (index >= 0)
        tally->row[index] += amount;
}

static void count_turn_report(void *context, World *world, Actor *actor,
                              const ActorHistory *history, TurnReport report)
{
    Tally *tally = context;
    const int32_t facts[] = {actor->number,
                             actor->species,
                             (int32_t)report.action.kind,
                             actor->at.x,
                             actor->at.y,
                             actor->hp,
                             report.has_thought ? bt_trace_decider(history->trace) : BT_NO_NODE};
    for (int i = 0; i < BT_COUNT(facts); i++)
        tally->story = bt_hash(tally->story, (uint64_t)facts[i]);
    if (!report.has_thought)
        return;
    Toll *toll = &tally->tolls[actor->species];
    const char *branch = actor_history_recent(history, 0)->branch;
    if (branch != toll->branch) {
        toll->branch = branch;
        toll->column = trial_find_measure(tally->trial, MEASURE_BRANCH,
                                          species_of(world, actor)->name, branch);
    }
    toll->activations++;
    if (toll->column >= 0)
        tally->row[toll->column]++;
}

static void count_event(void *context, const World *world, const Event *event)
{
    const Tally *tally = context;
    if (event->kind == EVENT_DIED)
        tally->tolls[event->actor->species].dead++;
    if (event->kind == EVENT_HURT) {
        add_to(tally, MEASURE_TAKEN, species_of(world, event->actor)->name, "", event->amount);
        if (event->other != event->actor)
            add_to(tally, MEASURE_DEALT, species_of(world, event->other)->name, "", event->amount);
    }
}

/* A side wins by outliving its enemies or by killing the player. The player also wins if the game's
 * outcome is OUTCOME_WON. */
static bool has_won(const World *world, const Tally *tally, int species, bool is_settled)
{
    const Actor *killer = world->outcome == OUTCOME_DIED ? world_killer(world) : NULL;
    if (world->outcome == OUTCOME_WON)
        return species == PLAYER_SPECIES;
    if (world->outcome == OUTCOME_DIED)
        return killer && killer->species == species && !is_object(world, killer);
    const bool is_standing = tally->census.alive.items[species] > 0 &&
                             world->cast->species[species]->kind == KIND_CREATURE;
    for (int enemy = 0; is_settled && is_standing && enemy < world->cast->count; enemy++) {
        if (tally->tolls[enemy].dead > 0 &&
            cast_stance(world->cast, species, enemy) == STANCE_ENEMY)
            return true;
    }
    return false;
}

static void close_row(const Tally *tally, const World *world, bool is_settled)
{
    const Trial *trial = tally->trial;
    bool has_winner = false;
    for (int species = 0; species < world->cast->count; species++) {
        if (has_won(world, tally, species, is_settled)) {
            tally->row[trial_find_measure(trial, MEASURE_WIN,
                                          side_name(world->cast->species[species]), "")] = 1;
            has_winner = true;
        }
    }
    add_to(tally, MEASURE_WIN, nobody, "", !has_winner);
    add_to(tally, MEASURE_TURNS, "game", "", world->turn);
    for (int level = 1; level <= tally->deepest; level++)
        add_to(tally, MEASURE_DEPTH, level_label(world, level), "", 1);
    for (int i = 0; i < trial->measures.count; i++) {
        const Measure *measure = &trial->measures.items[i];
        if (measure->kind < MEASURE_SURVIVAL)
            continue;
        const Toll toll = tally->tolls[measure->species];
        const int alive = tally->census.alive.items[measure->species];
        if (measure->kind == MEASURE_SURVIVAL)
            tally->row[i] = alive + toll.dead > 0 ? (double)alive / (alive + toll.dead) : NAN;
        else if (measure->kind == MEASURE_BRANCH)
            tally->row[i] = toll.activations > 0 ? tally->row[i] / toll.activations : NAN;
    }
    tally->row[trial->measures.count] =
        (double)(tally->story >> 12) + 1; // 52 bits, which a double holds exactly
}

static int kind_count(const Trial *trial)
{
    return game_world(trial->game)->cast->count;
}

static void count_heads(Tally *tally, Population *population, const World *world)
{
    tally->deepest = bt_max(tally->deepest, world->level);
    census_take(&tally->census, world);
    population_note(population, &tally->census, world->turn);
}

static size_t row_size(const Trial *trial)
{
    return (size_t)(trial->measures.count + 1) * sizeof(double);
}

/* Plays one game. Appends its row of measures to `result`, followed by its Population. */
static void play_seed(void *context, Game *game, BtText *result)
{
    const Trial *trial = context;
    const Cast *cast = game_world(game)->cast;
    Tally tally = {trial, bt_allocate(1, row_size(trial)),
                   .tolls = bt_allocate(cast->count, sizeof(Toll))};
    Population *population = bt_allocate(1, population_size(cast->count));
    game->timeline->listener =
        (Listener){&tally, count_turn_report, count_event, .next = game->timeline->listener.next};
    Script script = {trial->plan.keys, .has_autopilot = trial->plan.has_autopilot};
    count_heads(&tally, population, game_world(game));
    const bool can_settle =
        census_has_conflict(&tally.census, cast) && game_world(game)->levels.count == 1;
    bool is_settled = false;
    while ((!is_settled || trial->plan.plays_on) && game_world(game)->turn < trial->plan.turns &&
           script_play_turn(&script, game)) {

        count_heads(&tally, population, game_world(game));
        is_settled = can_settle && !census_has_conflict(&tally.census, cast);
    }
    close_row(&tally, game_world(game), is_settled);
    add_bytes(result, tally.row, row_size(trial));
    add_bytes(result, population, population_size(cast->count));
    free(tally.row);
    census_release(&tally.census);
    free(population);
    free(tally.tolls);
}

static bool take_seed(void *context, int index, const char *result, BT_UNUSED int size)
{
    Trial *trial = context;
    Population *population = bt_allocate(1, population_size(kind_count(trial)));
    take_bytes(take_bytes(result, trial_row(trial, index), row_size(trial)), population,
               population_size(kind_count(trial)));
    population_add(trial->population, population, kind_count(trial));
    free(population);
    return true;
}

bool seeds_changed_nothing(const Trial *trial)
{
    const int story = trial->measures.count;
    for (int i = 1; i < trial->plan.batch.seeds; i++) {
        if (trial_row(trial, i)[story] != trial_row(trial, 0)[story])
            return false;
    }
    return trial->plan.batch.seeds > 1;
}

bool trial_run(Trial *trial, TrialPlan plan)
{
    trial->plan = plan;
    list_measures(trial);
    trial->population = bt_allocate(1, population_size(kind_count(trial)));
    trial->rows = calloc((size_t)plan.batch.seeds, row_size(trial));
    Batch batch = {trial->game, plan.batch, trial, play_seed, .take = take_seed};
    const bool is_done = trial->rows && batch_run(&batch);
    trial->limits = batch.limits;
    return is_done;
}

void trial_release(Trial *trial)
{
    free(trial->rows);
    free(trial->population);
    free(trial->measures.items);
    free(trial->sorted.items);
    game_close(trial->game);
}
