#include "game/session/editor.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "ai/base/suggest.h"
#include <bestiary/tools.h>

#include <string.h>

/* If the address starts with `name` and a dot, returns the rest. Otherwise returns NULL. */
static char *after_name(char *address, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(address, name, length) == 0 && address[length] == '.' ? address + length + 1
                                                                         : NULL;
}

static char *unknown(const char *what, BtSuggestion suggestion)
{
    return suggestion.best ? bt_format("%s \"%s\"; did you mean \"%s\"?", what, suggestion.typed,
                                       suggestion.best)
                           : bt_format("%s \"%s\"", what, suggestion.typed);
}

static char *first_name(const char *address)
{
    return bt_format("%.*s", (int)strcspn(address, "."), address);
}

/* Splits `fields` at its dots into at most `places` names. The last name takes the remainder. */
static void fill_route(BtSetting *setting, char *fields, int places)
{
    for (int i = 0; fields && i < places; i++) {
        setting->route[i] = fields;
        fields = i + 1 < places ? strchr(fields, '.') : NULL;
        if (fields)
            *fields++ = '\0';
    }
}

static char *aim_at_node(const BtTree *tree, char *address, BtEdit *edit, BtSetting *setting)
{
    char *name = first_name(address);
    BtSuggestion suggestion = bt_suggestion_for(name);
    bt_suggestion_offer(&suggestion, kind_names[KIND_CREATURE]);
    bt_suggestion_offer(&suggestion, "blackboard");
    char *fields = NULL;
    char *problem = NULL;
    for (BtNodeId node = 0; node < bt_tree_node_count(tree) && !problem; node++) {
        const char *own = bt_node_name(tree, node) ? bt_node_name(tree, node)
                          : node == 0              ? "root"
                                                   : "";
        bt_suggestion_offer(&suggestion, own);
        // A node in a subtree that is included twice appears twice, but has one source text. Do not
        // report its name as ambiguous.
        if (!*own || !after_name(address, own) ||
            (fields && bt_node_json(tree, node) == bt_node_json(tree, edit->node)))
            continue;
        if (fields)
            problem = bt_format("more than one of its nodes is called \"%s\"", own);
        fields = after_name(address, own);
        edit->node = node;
    }
    if (!fields)
        problem = strchr(address, '.') ? unknown("it has no node called", suggestion)
                                       : bt_format("say whose field \"%s\" is: put creature, "
                                                   "blackboard or a node's name before it",
                                                   address);
    fill_route(setting, fields, BT_MAX_ROUTE);
    free(name);
    return problem;
}

/* Resolves the address into `edit` and `setting`. Returns NULL, or an error (caller frees). */
static char *aim(const Species *species, char *address, BtEdit *edit, BtSetting *setting)
{
    const char *key = after_name(address, "blackboard");
    if (key && bt_tree_find_key(species->tree, key) == BT_NO_KEY)
        return unknown("it has no key", bt_key_suggestion(species->tree, key));
    if (!key && !after_name(address, kind_names[species->kind]))
        return aim_at_node(species->tree, address, edit, setting);
    fill_route(setting, address, key ? 2 : BT_MAX_ROUTE);
    return NULL;
}

static char *make_edit(Game *game, const BtTree *tree, const BtEdit *edit)
{
    const BtEdited edited = bt_tree_edit(tree, edit);
    if (!edited.text)
        return bt_duplicate_text(edited.problem);
    reloader_load_again(&game->reloader, game->content, bt_tree_file_path(tree, edited.file),
                        edited.text);
    free(edited.text);
    return bt_diagnostics_errors(game->reloader.problems) > 0
               ? bt_duplicate_text(bt_diagnostics_gravest(game->reloader.problems)->message)
               : NULL;
}

static char *set_field(Game *game, const Species *species, char *address, const char *value)
{
    BtDocument *as_json = bt_document_parse_quietly(value);
    char *json = as_json ? bt_duplicate_text(value) : bt_json_quote(value);
    BtSetting setting = {.value = json};
    BtEdit edit = {BT_EDIT_SET, BT_NO_NODE, .settings = &setting, .setting_count = 1,
                   .spares_base = true};
    char *problem = aim(species, address, &edit, &setting);
    if (!problem)
        problem = make_edit(game, species->tree, &edit);
    free(json);
    bt_document_destroy(as_json);
    return problem;
}

char *game_set_field(Game *game, const char *address, const char *value)
{
    char *copy = bt_duplicate_text(address);
    char *name = first_name(address);
    BtSuggestion suggestion = bt_suggestion_for(name);
    const Species *found = NULL;
    for (int i = 0; i < game->content->latest.count; i++) {
        const Species *species = game->content->latest.items[i];
        if (!species->tree)
            continue;
        bt_suggestion_offer(&suggestion, species->name);
        char *rest = after_name(copy, species->name);
        // A creature and a thing may share a name.
        if (rest && (!found || after_name(rest, kind_names[species->kind])))
            found = species;
    }
    char *problem = found ? set_field(game, found, after_name(copy, found->name), value)
                          : unknown("this game has no creature or thing called", suggestion);
    if (!problem)
        game_adopt_trees(game);
    free(name);
    free(copy);
    return problem;
}
