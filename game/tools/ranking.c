/* Ranks folders of trees by how well each folder's version of a creature does. */
#include "game/tools/trial.h"

#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/files/mounts.h"
#include "game/sim/world/entities.h"

#include <math.h>
#include <string.h>

/* The measures that decide the ranking, most important first. */
static const struct {
    MeasureKind kind;
    const char *title;
} criteria[] = {
    {MEASURE_WIN, "won"}, {MEASURE_SURVIVAL, "survival"}, {MEASURE_DEALT, "damage dealt"}};

enum {
    CRITERIA = BT_COUNT(criteria),
};

typedef struct {
    const char *folder;
    const Trial *trial;
    Estimate estimates[CRITERIA];
    int rank;
} Entry;

typedef struct {
    const Species *species; // the creature that the most folders change; NULL if there is none
    Measure measures[CRITERIA];
    BT_LIST(Entry) entries;
} Ranking;

static bool has_same_files(const BtTree *a, const BtTree *b)
{
    bool is_same = a && b && bt_tree_file_count(a) == bt_tree_file_count(b);
    for (int i = 0; is_same && i < bt_tree_file_count(a); i++)
        is_same = strcmp(bt_tree_file_text(a, i), bt_tree_file_text(b, i)) == 0;
    return is_same || (!a && !b);
}

static const Species *namesake_in(const Game *game, const Species *species)
{
    const Cast *cast = game_world(game)->cast;
    const int number = cast_find(cast, species->kind, species->name);
    return number == NO_SPECIES ? NULL : cast->species[number];
}

/* The creature that the most folders change. */
static const Species *find_contestant(const Trial *trials, int folders)
{
    const Cast *cast = game_world(trials[0].game)->cast;
    const Species *contestant = NULL;
    int most = 0;
    for (int i = 0; i < cast->count; i++) {
        int changed = 0;
        for (int folder = 1; folder <= folders && cast->species[i]->kind == KIND_CREATURE;
             folder++) {
            const Species *theirs = namesake_in(trials[folder].game, cast->species[i]);
            changed += theirs && !has_same_files(theirs->tree, cast->species[i]->tree);
        }
        contestant = changed > most ? cast->species[i] : contestant;
        most = bt_max(most, changed);
    }
    return contestant;
}

static int by_merit(const Entry *a, const Entry *b)
{
    for (int i = 0; i < CRITERIA; i++) {
        const double lead = b->estimates[i].mean - a->estimates[i].mean;
        if (lead != 0 && !isnan(lead))
            return lead > 0 ? 1 : -1;
    }
    return 0;
}

static int by_merit_and_order(const void *raw_a, const void *raw_b)
{
    const Entry *a = raw_a;
    const Entry *b = raw_b;
    return by_merit(a, b) != 0 ? by_merit(a, b) : (int)(a->trial - b->trial);
}

static Ranking rank(const Paths *folders, const Trial *trials)
{
    Ranking ranking = {find_contestant(trials, folders->count)};
    for (int i = 0; ranking.species && i < CRITERIA; i++)
        ranking.measures[i] = (Measure){criteria[i].kind,
                                        criteria[i].kind == MEASURE_WIN ? side_name(ranking.species)
                                                                        : ranking.species->name,
                                        .branch = ""};
    for (int i = 0; ranking.species && i <= folders->count; i++) {
        Entry *entry = BT_PUSH(ranking.entries);
        *entry = (Entry){i == 0 ? "as it is" : folders->items[i - 1], .trial = &trials[i]};
        for (int j = 0; j < CRITERIA; j++)
            entry->estimates[j] = estimate_of(&trials[i], &ranking.measures[j]);
    }
    Entry *entries = ranking.entries.items;
    if (entries)
        qsort(entries, (size_t)ranking.entries.count, sizeof *entries, by_merit_and_order);
    for (int i = 0; entries && i < ranking.entries.count; i++)
        entries[i].rank =
            i > 0 && by_merit(&entries[i - 1], &entries[i]) == 0 ? entries[i - 1].rank : i + 1;
    return ranking;
}

char *ranking_report(const Paths *folders, const Trial *trials)
{
    Ranking ranking = rank(folders, trials);
    BtText out = {0};
    add_trial_heading(&out, &trials[0]);
    if (!ranking.species) {
        bt_text_add_line(&out, "No folder changes any creature of this game.");
        return bt_text_take(&out);
    }
    int width = 0;
    for (int i = 0; i < ranking.entries.count; i++) {
        width = bt_max(width, (int)strlen(ranking.entries.items[i].folder));
        add_caveat(&out, ranking.entries.items[i].trial, ranking.entries.items[i].folder);
    }
    bt_text_add_line(&out, "Ranked by how the %s does. In brackets: 95%% confidence.",
                     ranking.species->name);
    bt_text_add(&out, "\n");
    BtText line = {0};
    bt_text_format(&line, "%*s", width + (int)strlen("10  "), "");
    for (int i = 0; i < CRITERIA; i++)
        bt_text_format(&line, "   %-19s", criteria[i].title);
    add_trimmed_line(&out, &line);
    for (const Entry *entry = ranking.entries.items;
         entry < ranking.entries.items + ranking.entries.count; entry++) {
        bt_text_format(&line, "%2d  %-*s", entry->rank, width, entry->folder);
        for (int i = 0; i < CRITERIA; i++) {
            char *cell = estimate_text(&ranking.measures[i], entry->estimates[i]);
            bt_text_format(&line, " %-21s", cell);
            free(cell);
        }
        add_trimmed_line(&out, &line);
    }
    free(ranking.entries.items);
    return bt_text_take(&out);
}

void put_ranking_report(BtText *out, const Paths *folders, const Trial *trials)
{
    Ranking ranking = rank(folders, trials);
    bt_put_open(out, NULL, '{');
    bt_put_text(out, "creature", ranking.species ? ranking.species->name : "");
    bt_put_open(out, "ranking", '[');
    for (int i = 0; i < ranking.entries.count; i++) {
        bt_put_open(out, NULL, '{');
        bt_put_number(out, "rank", ranking.entries.items[i].rank);
        bt_put_text(out, "folder", ranking.entries.items[i].folder);
        put_trial_report(out, ranking.entries.items[i].trial, 1);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
    bt_put_close(out, '}');
    free(ranking.entries.items);
}

/* --- Checks for --minds-only, under which a folder may change a creature's AI but not its
 * stats. */

/* The amount that a `heal` leaf gives, as it is written (caller frees); or NULL for any other node.
 */
static char *healing_of(const BtTree *tree, BtNodeId node)
{
    if (strcmp(bt_node_type(tree, node)->name, "heal") != 0)
        return NULL;
    const BtJson *amount = bt_node_field(tree, node, "amount");
    return amount ? bt_json_print(amount)
                  : bt_duplicate_text(
                        bt_find_param(bt_node_type(tree, node)->params, "amount")->fallback);
}

static bool heals_by(const BtTree *tree, const char *amount)
{
    bool does = false;
    for (BtNodeId node = 0; tree && !does && node < bt_tree_node_count(tree); node++) {
        char *own = healing_of(tree, node);
        does = own && strcmp(own, amount) == 0;
        free(own);
    }
    return does;
}

char *find_unfair_healing(const Game *original, const Game *variant)
{
    const Cast *cast = game_world(variant)->cast;
    char *problem = NULL;
    for (int i = 0; i < cast->count; i++) {
        const BtTree *tree = cast->species[i]->tree;
        const Species *model = namesake_in(original, cast->species[i]);
        for (BtNodeId node = 0; tree && !problem && node < bt_tree_node_count(tree); node++) {
            char *amount = healing_of(tree, node);
            const BtPosition where = bt_node_position(tree, node);
            if (amount && !(model && heals_by(model->tree, amount)))
                problem = bt_format("%s:%d:%d: error: --minds-only refuses this \"heal\", since "
                                    "the original tree has none of that amount",
                                    where.path, where.line, where.column);
            free(amount);
        }
    }
    return problem;
}
