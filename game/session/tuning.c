#include "game/session/editor.h"

#include "ai/base/values.h"

#include <math.h>
#include <string.h>

static const char *text_holding(const BtTree *tree, const BtJson *json)
{
    int file = 0;
    while (bt_tree_file_path(tree, file) != json->at.path)
        file++;
    return bt_tree_file_text(tree, file);
}

static void add_tunable(Tunables *tunables, const BtTree *tree, const char *owner,
                        const BtJson *field, const char *start, int length)
{
    const int quote = field->type == BT_JSON_STRING;
    const char *before = field->source + quote;
    const char *after = start + length;
    const int after_length = (int)(field->source + field->source_length - quote - after);
    char *label = bt_format("%s: %s %.*s[%.*s]%.*s", owner, field->name ? field->name : "",
                            (int)(start - before), before, length, start, after_length, after);
    *BT_PUSH(*tunables) =
        (Tunable){field->at.path, text_holding(tree, field), start, length, label};
}

/* Whether the field is a name or a text, whose digits must not be tuned. */
static bool holds_words(const char *field)
{
    static const char *const fields[] = {"name", "note", "text", "file", "from", "to"};
    for (int i = 0; field && i < BT_COUNT(fields); i++) {
        if (bt_same_word(field, fields[i]))
            return true;
    }
    return false;
}

static void find_in_value(Tunables *tunables, const BtTree *tree, const char *owner,
                          const BtJson *json, bool may_be_expression)
{
    double number = 0;
    if (json->type == BT_JSON_NUMBER) {
        add_tunable(tunables, tree, owner, json, json->source, json->source_length);
    } else if (json->text && (may_be_expression || bt_json_to_number(json, &number))) {
        // Scanning stops at the string's closing quote, since that is not an expression token.
        const char *end = json->source + json->source_length;
        int length = 0;
        for (const char *at = json->source + 1;
             (at = bt_expression_next_number(at, &length)) && at < end; at += length)
            add_tunable(tunables, tree, owner, json, at, length);
    }
    for (const BtJson *item = json->first; item; item = item->next) {
        if (item->name ||
            item->type == BT_JSON_OBJECT) // an unnamed number is a coordinate, as in [3, 4]
            find_in_value(tunables, tree, owner, item,
                          may_be_expression && !holds_words(item->name));
    }
}

static bool takes_expression(const BtNodeType *type, const char *field)
{
    BT_EACH_PARAM (param, type->params) {
        if (strcmp(param->name, field) == 0)
            return param->kind == BT_PARAM_JSON || bt_takes_expression(type, param);
    }
    return strcmp(field, "name") != 0 && strcmp(field, "note") != 0;
}

static void find_in_node(Tunables *tunables, const BtTree *tree, BtNodeId node)
{
    int count = 0;
    const BtWrittenField *fields = bt_node_fields(tree, node, &count);
    for (int i = 0; i < count; i++)
        find_in_value(tunables, tree, bt_node_label(tree, node), fields[i].value,
                      takes_expression(bt_node_type(tree, node), fields[i].name));
}

/* Collects tunable numbers from the creature's own nodes if `wants_own`, and otherwise from its
 * subtrees' nodes. */
static void find_in_nodes(Tunables *tunables, const BtTree *tree, BtNodeId only, bool wants_own)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        if ((only == BT_NO_NODE || only == node) && bt_node_is_own(tree, node) == wants_own)
            find_in_node(tunables, tree, node);
    }
}

/* Removes duplicates, which appear when a subtree is included twice. */
static void drop_repeats(Tunables *tunables)
{
    int kept = 0;
    for (int i = 0; i < tunables->count; i++) {
        int earlier = 0;
        while (earlier < kept && tunables->items[earlier].start != tunables->items[i].start)
            earlier++;
        if (earlier < kept)
            free(tunables->items[i].label);
        else
            tunables->items[kept++] = tunables->items[i];
    }
    tunables->count = kept;
}

Tunables find_tunables(const Species *species, BtNodeId node)
{
    static const char *const sections[] = {"creature", "object", "blackboard"};
    const BtTree *tree = species->tree;
    Tunables tunables = {0};
    find_in_nodes(&tunables, tree, node, true);
    for (int i = 0; i < BT_COUNT(sections) && node == BT_NO_NODE; i++) {
        const BtJson *section = bt_json_field(bt_tree_json(tree), sections[i]);
        if (section)
            find_in_value(&tunables, tree, sections[i], section, false);
    }
    find_in_nodes(&tunables, tree, node, false);
    drop_repeats(&tunables);
    return tunables;
}

void tunables_release(Tunables *tunables)
{
    for (int i = 0; i < tunables->count; i++)
        free(tunables->items[i].label);
    free(tunables->items);
    *tunables = (Tunables){0};
}

/* The file's text with the number changed by 1 in its last digit, or by 10 if large and round. */
static char *turned_text(const Tunable *tunable, int way)
{
    const char *text = tunable->text;
    const char *point = memchr(tunable->start, '.', (size_t)tunable->length);
    const int decimals = point ? (int)strspn(point + 1, "0123456789") : 0;
    const double value = strtod(tunable->start, NULL);
    const bool is_round =
        decimals == 0 && fmod(value, 10) == 0 && fabs(value) >= (way > 0 ? 50 : 60);
    const double notch = is_round ? 10 : pow(10, -decimals);
    const double turned = fabs(value + way * notch) < notch / 2 ? 0 : value + way * notch;
    return bt_format("%.*s%.*f%s", (int)(tunable->start - text), text, decimals, turned,
                     tunable->start + tunable->length);
}

char *tune_number(Game *game, const Tunable *tunable, int way)
{

    if (game->reloader.problems && bt_diagnostics_errors(game->reloader.problems) > 0)
        return bt_format("fix the broken file first");
    char *text = turned_text(tunable, way);
    reloader_load_again(&game->reloader, game->content, tunable->path, text);
    free(text);
    char *problem = NULL;
    if (bt_diagnostics_errors(game->reloader.problems) > 0) {
        problem = bt_duplicate_text(bt_diagnostics_get(game->reloader.problems, 0)->message);
        reloader_load_again(&game->reloader, game->content, tunable->path, tunable->text);
    }
    game_adopt_trees(game);
    return problem;
}
