/* The manual's generated pages, from the same declarations that the program runs on. */
#include "ai/core/value.h"
#include "ai/load/loader.h"
#include "ai/nodes/machine.h"
#include "game/content/creature.h"
#include "game/content/lesson.h"
#include "game/leaves/leaves.h"
#include "game/session/keys.h"
#include "game/shell/cli.h"

#include <string.h>

char *describe_param(const BtParam *param)
{
    static const char *const kinds[] = {
        [BT_PARAM_INTEGER] = "a whole number",
        [BT_PARAM_REAL] = "a number",
        [BT_PARAM_FLAG] = "true or false",
        [BT_PARAM_STRING] = "a text",
        [BT_PARAM_CHOICE] = "one of",
        [BT_PARAM_KEY] = "a key",
        [BT_PARAM_EXPRESSION] = "an expression",
        [BT_PARAM_CHOICE_SET] = "any of",
        [BT_PARAM_GROUP] = "an object",
        [BT_PARAM_JSON] = "JSON",
    };
    BtText text = {0};
    bt_text_add(
        &text,
        kinds[param->kind == BT_PARAM_JSON && param->choices ? BT_PARAM_CHOICE_SET : param->kind]);
    for (int i = 0; param->choices && param->choices[i]; i++)
        bt_text_format(&text, "%s %s", i > 0 ? "," : "", param->choices[i]);
    if (param->kind <= BT_PARAM_REAL)
        bt_text_format(&text, " from %.10g", param->min);
    if (param->kind <= BT_PARAM_REAL && param->max != 0)
        bt_text_format(&text, " to %.10g", param->max);
    return bt_text_take(&text);
}

char *node_example(const BtNodeType *type)
{
    char *example =
        bt_format("{ `type`: `%s`%s%s }", type->name, *type->example ? ", " : "", type->example);
    for (char *quote = example; (quote = strchr(quote, '`'));)
        *quote = '"';
    return example;
}

static void print_rows(const BtParam *params, const char *prefix)
{
    BT_EACH_PARAM (param, params) {
        char *takes = describe_param(param);
        printf("| `%s%s` | %s | %s | %s |\n", prefix, param->name, takes,
               param->required   ? "required"
               : param->fallback ? param->fallback
                                 : "",
               param->doc);
        free(takes);
        char *deeper = bt_format("%s%s.", prefix, param->name);
        if (param->kind == BT_PARAM_GROUP)
            print_rows(param->fields, deeper);
        free(deeper);
    }
}

static void print_fields(const char *heading, const BtParam *params)
{
    if (heading)
        printf("\n## %s\n", heading);
    if (params)
        puts("\n| Field | Takes | Default | Meaning |\n|---|---|---|---|");
    print_rows(params, "");
}

static void print_nodes(void)
{
    BtRegistry *registry = game_registry_create();
    puts("# Node reference\n\n[Trees](trees.md) has the rules that all nodes share.");
    print_fields("Any node", bt_common_params);
    for (int role = BT_COMPOSITE; role >= BT_ACTION; role--) {
        printf("\n## %s\n", role_headings[role]);
        for (int i = 0; i < registry->types.count; i++) {
            const BtNodeType *type = registry->types.items[i];
            if ((int)type->role != role)
                continue;
            char *example = node_example(type);
            printf("\n### %s\n\n%s\n", type->name, type->doc);
            print_fields(NULL, type->params);
            printf("\n```json\n%s\n```\n", example);
            free(example);
        }
    }
    puts("\n## Percepts\n\nThese keys are read-only. A remembered one can be forgotten with "
         "`clear`; all but the orders fade\nafter `memory` turns.\n\n| Key | Holds | Remembered | "
         "Meaning |\n|---|---|---|---|");
    for (int i = 0; i < registry->keys.count; i++) {
        const BtHostKey *key = registry->keys.items[i];
        printf("| `%s` | %s | %s | %s |\n", key->name, bt_kinds_name(key->holds),
               key->forget ? "yes" : "", key->doc);
    }
    puts("\n## Functions\n\nBeside `min`, `max`, `abs` and `age`:\n");
    for (int i = 0; i < registry->functions.count; i++)
        printf("- %s\n", registry->functions.items[i]->doc);
    bt_registry_destroy(registry);
}

static void print_file_fields(void)
{
    puts("# Field reference\n\n[Creatures and maps](creatures-and-maps.md) explains how these fit "
         "together.");
    print_fields("A tree file", bt_file_params);
    print_fields("A creature", creature_params);
    print_fields("A transition", bt_transition_params);
    print_fields("A map", map_params);
    print_fields("A legend entry", legend_params);
    print_fields("A lesson", lesson_params);
    print_fields("A lesson's step", lesson_step_params);
    print_fields("A test", test_params);
    print_fields("An expectation", expectation_params);
    puts("\n## Items\n\n| Item | Glyph | Use |\n|---|---|---|");
    for (Item item = 0; item < ITEM_COUNT; item++)
        printf("| `%s` | `%c` | %s |\n", item_names[item], item_info[item].glyph,
               item_info[item].use);
}

static void print_keys(void)
{
    puts("# Keys\n\nEsc backs out of anything. `?` shows this list in the game.");
    for (KeyGroup group = 0; group < KEY_GROUP_COUNT; group++) {
        printf("\n## %s\n\n| Keys | Meaning |\n|---|---|\n", key_group_names[group]);
        for (const KeyBinding *binding = key_bindings; binding->letters; binding++) {
            if (binding->group == group && binding->shown)
                printf("| `%s` | %s |\n", binding->shown, binding->help);
        }
    }
}

static const struct {
    const char *name;
    void (*print)(void);
    const char *comment_start, *comment_end;
} pages[] = {
    {"nodes", print_nodes, "<!--", " -->"},   {"fields", print_file_fields, "<!--", " -->"},
    {"keys", print_keys, "<!--", " -->"},     {"man", print_man_page, ".\\\"", ""},
    {"bash", print_bash_completion, "#", ""},
};

static ExitStatus reference(const Call *call)
{
    for (int i = 0; i < BT_COUNT(pages); i++) {
        if (!bt_same_word(call->operands[0], pages[i].name))
            continue;
        printf("%s Written by \"bestiary reference %s\". Run \"make generated\" instead of editing "
               "it.%s\n",
               pages[i].comment_start, pages[i].name, pages[i].comment_end);
        pages[i].print();
        return EXIT_FINE;
    }
    return call_refuse(call, "there is no page \"%s\"", call->operands[0]);
}

static void print_page_names(void)
{
    for (int i = 0; i < BT_COUNT(pages); i++)
        printf("%s ", pages[i].name);
}

const CliCommand command_reference = {
    .name = "reference",
    .usage = "nodes | fields | keys | man | bash",
    .summary = "Prints a reference page, the man page, or bash's completion.",
    .least_operands = 1,
    .most_operands = 1,
    .run = reference,
    .print_operands = print_page_names,
};
