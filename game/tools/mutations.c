/* Lists the small edits that could be made to a node. */
#include "game/tools/repair.h"

#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "ai/base/values.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    SIZE_OF_A_MOVE = 4, // for a move of one place; each further place adds 1
    // Large, because disabling a branch or dropping a condition may pass a test for a bad reason.
    SIZE_OF_A_CUT = 30,
    FURTHEST_MOVE = 8,
};

/* One field of one node. */
typedef struct {
    Mutations *mutations;
    const BtTree *tree;
    BtNodeId node;
    const char *group; // "with" for a subtree's parameter, or NULL
    const BtJson *field;
} Site;

static const char *keep(const Site *site, char *text)
{
    return bt_arena_adopt(&site->mutations->arena, text);
}

static Mutation *add(const Site *site, int size, char *change)
{
    Mutation *mutation = BT_PUSH(site->mutations->list);
    const char *node = keep(site, bt_node_text(site->tree, site->node));
    *mutation = (Mutation){site->tree, site->node, .size = size,
                           .description = keep(site, bt_format("in \"%s\", %s", node, change))};
    free(change);
    return mutation;
}

/* A NULL `json` removes the field. */
static void set(Mutation *mutation, const char *group, const char *field, const char *json)
{
    mutation->settings[mutation->setting_count++] =
        group ? (BtSetting){{group, field}, json} : (BtSetting){{field}, json};
}

static void add_value(const Site *site, int size, const char *json)
{
    set(add(site, size, bt_format("change \"%s\" to %s", site->field->name, json)), site->group,
        site->field->name, json);
}

/* Replaces `length` bytes of the field's text, from `at`. */
static void add_splice(const Site *site, const char *at, int length, const char *fresh, int size)
{
    const char *text = site->field->text;
    if ((int)strlen(fresh) == length && strncmp(at, fresh, (size_t)length) == 0)
        return;
    add_value(site, size,
              keep(site, bt_json_quote(keep(site, bt_format("%.*s%s%s", (int)(at - text), text,
                                                            fresh, at + length)))));
}

/* --- Numbers */

/* Adds edits that replace the number `value` with others. `at` points to it within the field's
 * text, or is NULL if the whole field is the number. */
static void add_numbers(const Site *site, double value, const char *at, int length)
{
    const bool is_whole = value == floor(value);
    const double step = is_whole ? 1 : 0.1;
    const double others[] = {value + step,
                             value - step,
                             value + 2 * step,
                             value - 2 * step,
                             value * 2,
                             value / 2,
                             value * 3,
                             value / 3,
                             value + 5 * step,
                             value - 5 * step,
                             value * 10,
                             value / 10,
                             1,
                             0};
    for (int i = 0; i < BT_COUNT(others); i++) {
        const double other = is_whole ? round(others[i]) : others[i];
        bool is_new = other != value && (other >= 0 || value < 0);
        for (int j = 0; j < i; j++)
            is_new = is_new && (is_whole ? round(others[j]) : others[j]) != other;
        const char *text = is_new ? keep(site, bt_format("%.10g", other)) : NULL;
        const int size = 2 + i / 2; // a nearer number is a smaller change
        if (text && at)
            add_splice(site, at, length, text, size);
        else if (text)
            add_value(site, size, text);
    }
}

/* --- Expressions */

static void add_comparisons(const Site *site, const char *at, int length)
{
    static const char *const signs[] = {"<", "<=", ">", ">=", "==", "!="};
    for (int i = 0; i < BT_COUNT(signs); i++)
        add_splice(site, at, length, signs[i], 1 + ((int)strlen(signs[i]) != length));
}

/* Adds edits that replace the key at `at` with each other key that can hold the same kind of
 * value. */
static void add_similar_keys(const Site *site, const char *at, int length)
{
    const BtKey key = bt_tree_find_key(site->tree, keep(site, bt_format("%.*s", length, at)));
    for (BtKey other = 1; key != BT_NO_KEY && other <= bt_tree_key_count(site->tree); other++) {
        const BtKeyInfo *was = bt_key_info(site->tree, key);
        const BtKeyInfo *info = bt_key_info(site->tree, other);
        const BtKinds kinds = was->holds & BT_SOMEWHERE ? was->holds | BT_SOMEWHERE : was->holds;
        if ((info->holds & kinds) && !info->table == !was->table)
            add_splice(site, at, length, info->name, info->is_used ? 6 : 8);
    }
}

static bool is_word(const char *at, int length, const char *word)
{
    return (int)strlen(word) == length && strncmp(at, word, (size_t)length) == 0;
}

static void add_word_changes(const Site *site, const char *at, int length)
{
    if (is_word(at, length, "and") || is_word(at, length, "or"))
        add_splice(site, at, length, *at == 'a' ? "or" : "and", 3);
    else if (is_word(at, length, "not"))
        add_splice(site, at, length + (at[length] == ' '), "", 4);
    else if (is_word(at, length, "true") || is_word(at, length, "false"))
        add_splice(site, at, length, *at == 't' ? "false" : "true", 4);
    else if (at[length] != '(')
        add_similar_keys(site, at, length);
}

static void add_expression_changes(const Site *site)
{
    for (const char *at = site->field->text; *at;) {
        int length = 1;
        if (*at == '\'') {
            length += (int)strcspn(at + 1, "'");
            length += at[length] != '\0';
        } else if (isdigit((unsigned char)*at)) {
            length = (int)strspn(at, "0123456789.");
            add_numbers(site, strtod(at, NULL), at, length);
        } else if (isalpha((unsigned char)*at) || *at == '$') {
            while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
                length++;
            add_word_changes(site, at, length);
        } else if (strchr("<>=!", *at)) {
            length = (int)strspn(at, "<>=!");
            add_comparisons(site, at, length);
        }
        at += length;
    }
}

/* --- Fields */

static void add_condition_changes(const Site *site)
{
    const char *name = site->field->name;
    const char *other = strcmp(name, "if") == 0 ? "while" : "if";
    if (!bt_json_field(bt_node_json(site->tree, site->node), other)) {
        Mutation *swap =
            add(site, 3,
                bt_format("make its \"%s\" %s \"%s\"", name, *other == 'i' ? "an" : "a", other));
        set(swap, NULL, name, NULL);
        set(swap, NULL, other, keep(site, bt_json_print(site->field)));
    }
    if (site->field->text && !strchr(site->field->text, ' '))
        add_splice(site, site->field->text, 0, "not ", 4);
    set(add(site, SIZE_OF_A_CUT, bt_format("remove \"%s\"", name)), NULL, name, NULL);
}

static void add_field_changes(const Site *site)
{
    const BtJson *field = site->field;
    const BtNodeType *type = bt_node_type(site->tree, site->node);
    const BtParam *param = bt_find_param(type->params, field->name);
    const bool is_condition = !site->group && !param &&
                              (strcmp(field->name, "if") == 0 || strcmp(field->name, "while") == 0);
    const bool is_expression =
        site->group || is_condition || strcmp(field->name, "weight") == 0 ||
        (param && (param->kind == BT_PARAM_KEY || param->kind == BT_PARAM_JSON ||
                   bt_takes_expression(type, param)));
    if (field->type == BT_JSON_NUMBER)
        add_numbers(site, field->number, NULL, 0);
    else if (field->type == BT_JSON_BOOLEAN && strcmp(field->name, "off") != 0)
        add_value(site, 4, field->truth ? "false" : "true");
    else if (field->text && is_expression)
        add_expression_changes(site);
    for (int i = 0; param && param->kind == BT_PARAM_CHOICE && field->text && param->choices[i];
         i++)
        add_splice(site, field->text, (int)strlen(field->text), param->choices[i], 5);
    if (is_condition)
        add_condition_changes(site);
    const bool has_members =
        field->type == BT_JSON_OBJECT && !site->group && strcmp(field->name, "child") != 0;
    for (const BtJson *member = has_members ? field->first : NULL; member; member = member->next)
        add_field_changes(&(Site){site->mutations, site->tree, site->node, field->name, member});
}

/* --- The node as a whole */

static void add_other_types(const Site *site)
{
    static const char *const families[][6] = {
        {"selector", "sequence", "reactive_sequence", "sticky_selector", "parallel",
         "random_selector"},
        {"invert", "succeed", "suppress_success", "suppress_failure"},
    };
    const char *own = bt_node_type(site->tree, site->node)->name;
    for (int family = 0; family < BT_COUNT(families); family++) {
        bool is_member = false;
        for (int i = 0; i < BT_COUNT(families[family]) && families[family][i]; i++)
            is_member |= strcmp(families[family][i], own) == 0;
        for (int i = 0; is_member && i < BT_COUNT(families[family]) && families[family][i]; i++) {
            const char *type = families[family][i];
            if (strcmp(type, own) != 0)
                set(add(site, 5 + i / 2, bt_format("change the type to %s", type)), NULL, "type",
                    keep(site, bt_json_quote(type)));
        }
    }
}

static void add_moves(const Site *site)
{
    for (int places = -FURTHEST_MOVE; site->node > 0 && places <= FURTHEST_MOVE; places++) {
        // Moving a node one place on is the same as moving the next one back.
        if (places == 0 || places == 1)
            continue;
        const Mutation probe = {site->tree, site->node, .places = places};
        char *text = mutation_apply(&probe).text;
        if (text)
            add(site, SIZE_OF_A_MOVE + abs(places) - 1,
                bt_format("move it %d place%s %s", abs(places), abs(places) == 1 ? "" : "s",
                          places < 0 ? "earlier" : "later"))
                ->places = places;
        free(text);
    }
}

/* For a named node with no condition, adds edits that give it a `while` on a key that the tree
 * already uses. */
static void add_conditions(const Site *site)
{
    const BtJson *json = bt_node_json(site->tree, site->node);
    if (site->node == 0 || !bt_node_name(site->tree, site->node) ||
        !bt_node_is_own(site->tree, site->node) || bt_json_field(json, "if") ||
        bt_json_field(json, "while"))
        return;
    for (BtKey key = 1; key <= bt_tree_key_count(site->tree); key++) {
        const BtKeyInfo *info = bt_key_info(site->tree, key);
        for (int negates = 0;
             info->is_used && !info->table && info->holds != BT_KINDS(BT_NUMBER) && negates < 2;
             negates++) {
            const char *json_text = keep(
                site,
                bt_json_quote(keep(site, bt_format("%s%s", negates ? "not " : "", info->name))));
            set(add(site, 12, bt_format("add \"while\": %s", json_text)), NULL, "while", json_text);
        }
    }
}

void add_mutations(Mutations *mutations, const BtTree *tree, BtNodeId node)
{
    const BtJson *json = bt_node_json(tree, node);
    Site site = {mutations, tree, node};
    const BtJson *off = bt_json_field(json, "off");
    if (off && off->truth) {
        set(add(&site, 1, bt_duplicate_text("switch it on")), NULL, "off", NULL);
        return;
    }
    if (!json || bt_node_is_off(tree, node))
        return;
    add_moves(&site);
    add_other_types(&site);
    for (site.field = json->first; site.field; site.field = site.field->next)
        add_field_changes(&site);
    add_conditions(&site);
    if (node > 0)
        set(add(&site, SIZE_OF_A_CUT, bt_duplicate_text("switch it off")), NULL, "off", "true");
}

BtEdited mutation_apply(const Mutation *mutation)
{
    const BtEdit edit = {mutation->places ? BT_EDIT_MOVE : BT_EDIT_SET, mutation->node,
                         .settings = mutation->settings, .setting_count = mutation->setting_count,
                         .places = mutation->places};
    return bt_tree_edit(mutation->tree, &edit);
}

void mutations_release(Mutations *mutations)
{
    free(mutations->list.items);
    bt_arena_release(&mutations->arena);
}
