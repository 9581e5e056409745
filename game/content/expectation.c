#include "game/content/expectation.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"
#include "game/sim/rules/actions.h"

#include <string.h>

enum {
    MOST_TURNS = 1000000,
};

#define TURN(field, text) \
    BT_INTEGER(Expectation, field, .max = MOST_TURNS, .absent = NOT_GIVEN, .doc = (text))

const BtParam expectation_params[] = {
    BT_STRING(Expectation, who, .fallback = "player", .content = CONTENT_WHO,
              .doc = "The creatures to check: a name from the map's legend, a kind of creature, a "
                     "glyph, or `#id`."),
    BT_INTEGER(Expectation, count, .fallback = "1", .min = 1,
               .doc = "The expectation must hold for at least this many of the `who` creatures on "
                      "the same turn."),
    TURN(on, "The expectation must hold at the end of this turn."),
    TURN(by, "The expectation must hold at least once, on or before this turn."),
    BT_FLAG(Expectation, always, .doc = "The expectation must hold on every turn."),
    BT_FLAG(Expectation, never, .doc = "The expectation must never hold."),
    TURN(from, "The first turn that counts for `by`, `always` or `never`."),
    TURN(until, "The last turn that counts for `always` or `never`."),
    BT_STRING(Expectation, runs, .content = CONTENT_NODE_PATH,
              .doc = "Expects this node to return running or success. Give its name, its type, or "
                     "a path such as `fight > attack`."),
    BT_STRING(Expectation, fails, .content = CONTENT_NODE_PATH,
              .doc = "A node that was visited and failed."),
    BT_STRING(Expectation, detached, .content = CONTENT_NODE_PATH,
              .doc = "Expects this node to be detached, so that the tree skips it, as it skips a "
                     "used-up `limit`."),
    BT_STRING(Expectation, does,
              .doc = "The action that the creature took, named as in the output of `--trace`: "
                     "`move`, `attack`, `none`..."),
    BT_STRING(Expectation, beside, .content = CONTENT_WHO,
              .doc = "Another creature that must be next to the `who` creature. It is named in the "
                     "same way as `who`."),
    BT_PARAM(Expectation, at, BT_PARAM_JSON, .doc = "The place where the creature must stand."),
    BT_PARAM(Expectation, that, BT_PARAM_JSON, .content = BT_CONTENT_EXPRESSION,
             .doc = "An expression that must be true on the creature's blackboard."),
    BT_STRING(Expectation, why,
              .doc = "Text that must appear in the short or the full explanation of the creature's "
                     "latest action."),
    BT_STRING(Expectation, log,
              .doc = "Text that must appear in the player's log on the turn that is checked."),
    BT_FLAG(Expectation, gone, .doc = "No creature that matches `who` is left alive."),
    BT_FLAG(Expectation, stuck,
            .doc = "For its last six turns, the creature has stepped between two cells, been "
                   "blocked, or done nothing."),
    BT_FLAG(Expectation, flips,
            .doc = "For its last six turns, the creature has alternated between two branches of "
                   "its tree."),
    BT_STRING(Expectation, note, .doc = "Free text, shown if the expectation fails."),
    {0},
};

const BtParam test_params[] = {
    BT_STRING(MapTest, keys,
              .doc = "The player's key presses. After the last one, the player waits."),
    BT_FLAG(MapTest, autopilot, .fallback = "false",
            .doc = "After the keys, the autopilot plays instead of the player waiting."),
    BT_INTEGER(MapTest, turns, .min = 1, .max = MOST_TURNS,
               .doc = "How many turns to play. The default is the latest turn that any expectation "
                      "names, or 20 if none names a turn."),
    BT_INTEGER(MapTest, seeds, .fallback = "1", .min = 1, .max = MOST_TURNS,
               .doc = "The test must pass with this many random seeds, counting up from `seed`."),
    BT_STRING(MapTest, seed, .doc = "The first seed, as digits in quotes; 1 if left out."),
    BT_PARAM(MapTest, expect, BT_PARAM_JSON, .fields = expectation_params,
             .schema = "{'type': 'array', 'items': '$fields'}", .required = true,
             .doc = "A list of expectations."),
    {0},
};

static bool has_label(const BtTree *tree, BtNodeId node, const char *label)
{
    return bt_same_word(label, bt_node_label(tree, node)) ||
           bt_same_word(label, bt_node_type(tree, node)->name);
}

bool node_is_named(const BtTree *tree, BtNodeId node, const char *name)
{
    if (has_label(tree, node, name))
        return true;
    const char *last_step = strrchr(name, '>');
    if (!last_step || !has_label(tree, node, last_step + 1))
        return false;
    char *above = bt_format("%.*s", (int)(last_step - name), name);
    do
        node = bt_node_parent(tree, node);
    while (node != BT_NO_NODE && !node_is_named(tree, node, above));
    free(above);
    return node != BT_NO_NODE;
}

/* The species with that name, or NO_SPECIES after reporting an error. */
static int species_named(const Map *map, const ContentStore *content, const BtJson *name,
                         BtDiagnostics *diagnostics)
{
    if (!name || !name->text)
        return PLAYER_SPECIES;
    BtSuggestion suggestion = bt_suggestion_for(name->text);
    for (int i = 0; map && i < map->meanings.count; i++) {
        const Legend *meaning = &map->meanings.items[i];
        if (meaning->species != NO_SPECIES &&
            (strcmp(name->text, meaning->glyph) == 0 ||
             (meaning->name && bt_same_word(name->text, meaning->name))))
            return meaning->species;
        bt_suggestion_offer(&suggestion, meaning->name ? meaning->name : "");
    }
    for (int i = 0; i < content->latest.count; i++) {
        if (!has_body(content->latest.items[i]))
            continue;
        if (bt_same_word(name->text, content->latest.items[i]->name) ||
            strcmp(name->text, content->latest.items[i]->glyph) == 0)
            return i;
        bt_suggestion_offer(&suggestion, content->latest.items[i]->name);
    }
    if (name->text[0] != '#')
        bt_report_unknown(diagnostics, name->at, "creature on this map called", &suggestion);
    return NO_SPECIES;
}

/* Reports an unknown node name, which would otherwise make a "never" expectation always pass. */
static void check_node(const BtTree *tree, const BtJson *name, BtDiagnostics *diagnostics)
{
    if (!name || !name->text)
        return;
    BtSuggestion suggestion = bt_suggestion_for(name->text);
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        if (node_is_named(tree, node, name->text))
            return;
        bt_suggestion_offer(&suggestion, bt_node_label(tree, node));
    }
    bt_report_unknown(diagnostics, name->at, "node in that creature's tree called", &suggestion);
}

static void check_action(const BtJson *name, BtDiagnostics *diagnostics)
{
    const char *actions[ACTION_COUNT + 1] = {0};
    for (ActionKind kind = 0; kind < ACTION_COUNT; kind++)
        actions[kind] = action_rules(kind)->name;
    if (name)
        bt_json_to_choice(name, actions, "does", diagnostics);
}

void expectation_read(Expectation *claim, const BtJson *json, BtDiagnostics *diagnostics)
{
    claim->json = json;
    if (!bt_fields_read(json, expectation_params, "an expectation", claim, diagnostics))
        return;
    if (claim->at)
        bt_json_to_place(claim->at, &claim->place, diagnostics);
    check_action(bt_json_field(json, "does"), diagnostics);
}

void expectation_check_names(const Expectation *claim, const Map *map, ContentStore *content,
                             BtDiagnostics *diagnostics)
{
    const BtJson *json = claim->json;
    species_named(map, content, bt_json_field(json, "beside"), diagnostics);
    const int species = species_named(map, content, bt_json_field(json, "who"), diagnostics);
    if (species == NO_SPECIES)
        return;
    const BtTree *tree = content_tree(content, content->latest.items[species]);
    check_node(tree, bt_json_field(json, "runs"), diagnostics);
    check_node(tree, bt_json_field(json, "fails"), diagnostics);
    check_node(tree, bt_json_field(json, "detached"), diagnostics);
    if (claim->that)
        bt_query_check(content->registry, tree, claim->that, diagnostics);
}

static int32_t last_named_turn(const Expectation *claim)
{
    const int32_t turns[] = {claim->on, claim->by, claim->from, claim->until};
    int32_t last = NOT_GIVEN;
    for (int i = 0; i < BT_COUNT(turns); i++)
        last = bt_max(last, turns[i]);
    return last;
}

static void check_timing(const Expectation *claim, const MapTest *test, BtDiagnostics *diagnostics)
{
    const BtPosition where = claim->json->at;
    const int32_t end = claim->by != NOT_GIVEN ? claim->by : claim->until;
    if ((claim->on != NOT_GIVEN) + (claim->by != NOT_GIVEN) + claim->always + claim->never != 1)
        bt_error(diagnostics, where,
                 "an expectation needs just one of \"on\", \"by\", \"always\" and \"never\"");
    else if (last_named_turn(claim) > test->turns)
        bt_error(diagnostics, where, "this names turn %d, but the test plays only %d",
                 last_named_turn(claim), test->turns);
    else if (end != NOT_GIVEN && claim->from > end)
        bt_error(diagnostics, where, "\"from\" is after the last turn that counts");
}

MapTest *map_test_read(const BtJson *json, BtDiagnostics *diagnostics)
{
    MapTest *test = bt_allocate(1, sizeof *test);
    if (!bt_fields_read(json, test_params, "\"test\"", test, diagnostics) ||
        !bt_json_expect(test->expect, BT_JSON_ARRAY, "\"expect\"", diagnostics))
        return test;
    if (test->expect->count == 0)
        bt_error(diagnostics, test->expect->at, "\"expect\" is empty, so this test could not fail");
    int32_t last_turn = 0;
    BT_EACH_JSON (entry, test->expect) {
        Expectation *claim = BT_PUSH(test->expectations);
        expectation_read(claim, entry, diagnostics);
        last_turn = bt_max(last_turn, last_named_turn(claim));
    }
    if (test->turns == 0)
        test->turns = last_turn > 0 ? last_turn : 20;
    for (int i = 0; i < test->expectations.count; i++)
        check_timing(&test->expectations.items[i], test, diagnostics);
    return test;
}

void map_test_destroy(MapTest *test)
{
    if (test)
        free(test->expectations.items);
    free(test);
}
