/* Generates the manual's reference pages from the program's own declarations. */
#include "ai/base/fields.h"
#include "game/cli/commands.h"
#include "game/content/dungeon_file.h"
#include "game/content/effect_reader.h"
#include "game/content/lesson.h"
#include "game/content/map.h"
#include "game/content/species_reader.h"
#include "game/content/vocabulary.h"
#include "game/leaves/leaves.h"
#include "game/session/keys.h"
#include "game/sim/rules/effects.h"

#include <bestiary/stubs.h>
#include <string.h>

static void print_rows(const BtNodeType *type, const BtParam *params, const char *prefix)
{
    BT_EACH_PARAM (param, params) {
        char *takes = describe_param(type, param);
        printf("| `%s%s` | %s | %s | %s |\n", prefix, param->name, takes,
               param->required   ? "required"
               : param->fallback ? param->fallback
                                 : "",
               param->doc);
        free(takes);
        char *deeper = bt_format("%s%s.", prefix, param->name);
        if (param->kind == BT_PARAM_GROUP)
            print_rows(NULL, param->fields, deeper);
        free(deeper);
    }
}

/* `type` is the node type that owns the fields, or NULL. */
static void print_table(const BtNodeType *type, const BtParam *params)
{
    if (params)
        puts("\n| Field | Takes | Default | Meaning |\n|---|---|---|---|");
    print_rows(type, params, "");
}

static void print_fields(const char *heading, const BtParam *params)
{
    printf("\n## %s\n", heading);
    print_table(NULL, params);
}

static void print_node(const BtNodeType *type)
{
    printf("\n### %s\n\n%s\n", type->name, type->doc);
    print_table(type, type->params);
    BT_EACH_PARAM (param, type->params) {
        if (param->kind != BT_PARAM_JSON || !param->fields)
            continue;
        printf("\nEach of `%s`:\n", param->name);
        print_table(NULL, param->fields);
    }
    if (bt_child_fields(type))
        puts("\nOn each child:");
    print_table(NULL, bt_child_fields(type));
    char *example = node_example(type);
    printf("\n```json\n%s\n```\n", example);
    free(example);
}

static void print_nodes(BT_UNUSED const CliCommand *const *commands)
{
    BtRegistry *registry = game_registry_create();
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    puts("# Node reference\n\n[Trees](trees.md) has the rules that all nodes share, and [First "
         "ideas](ideas.md) explains the words.");
    print_fields("Any node", bt_common_fields());
    for (int role = BT_COMPOSITE; role >= BT_ACTION; role--) {
        printf("\n## %s\n", role_headings[role]);
        for (int i = 0; i < vocabulary.node_count; i++) {
            if ((int)vocabulary.nodes[i]->role == role)
                print_node(vocabulary.nodes[i]);
        }
    }
    puts("\n## Percepts\n\nThese keys are read-only. A remembered one can be forgotten with "
         "`clear`; it also expires after the creature's\n`senses.memory` turns, except for "
         "`order`, `order_target` and `summoner`.\n\n| Key | Holds | Remembered "
         "| Meaning |\n|---|---|---|---|");
    for (int i = 0; i < vocabulary.key_count; i++) {
        const BtHostKey *key = vocabulary.keys[i];
        printf("| `%s` | %s | %s | %s |\n", key->name, bt_kinds_name(key->holds),
               key->forget ? "yes" : "", key->doc);
    }
    puts("\n## Groups\n\nEach group holds what the creature perceives now, but never the creature "
         "itself. Members are in\nreading order on the map: top to bottom, then left to "
         "right.\n\n| Group | Members |\n|---|---|");
    for (int i = 0; i < vocabulary.group_count; i++)
        printf("| `%s` | %s |\n", vocabulary.groups[i]->name, vocabulary.groups[i]->doc);
    puts("\n## Functions\n\nThese functions are built into the AI library:\n");
    for (int i = 0; bt_engine_function(i); i++)
        printf("- %s\n", bt_engine_function(i)->doc);
    puts("\nThese are the game's functions. A function that asks about a creature, an object or an "
         "item gives an unset\nvalue unless this creature perceives it now. A creature can always "
         "ask about itself.\n");
    for (int i = 0; i < vocabulary.function_count; i++)
        printf("- %s\n", vocabulary.functions[i]->doc);
    bt_registry_destroy(registry);
}

static void print_file_fields(BT_UNUSED const CliCommand *const *commands)
{
    puts("# Field reference\n\n[Creatures and maps](creatures-and-maps.md) explains how these fit "
         "together.");
    print_fields("A tree file", bt_file_fields());
    print_fields("A change", bt_find_param(bt_file_fields(), "changes")->fields);
    BT_EACH_PARAM (section, kind_sections)
        print_fields(section->doc, section->fields);
    print_fields("An ability", ability_params);
    print_fields("A rule in `incoming` or `outgoing`", effect_rule_params);
    print_fields("An effect", common_effect_params);
    for (int i = 0; effect_type_at(i); i++) {
        const EffectType *type = effect_type_at(i);
        printf("\n### %s\n\n%s\n", type->name, type->doc);
        print_table(NULL, type->params);
    }

    print_fields("A map", map_params);
    print_fields("A legend entry", legend_params);
    print_fields("A dungeon", dungeon_params);
    print_fields("A level", level_plan_params);
    print_fields("A draw", draw_params);
    print_fields("A shot of a title screen", shot_params);
    print_fields("A lesson", lesson_params);
    print_fields("A lesson's step", lesson_step_params);
    print_fields("A test", test_params);
    print_fields("An expectation", expectation_params);
    for (const BtFilePart *part = bt_vocabulary_parts(); part->title; part++)
        print_fields(part->title, part->fields);
}

static void print_keys(BT_UNUSED const CliCommand *const *commands)
{
    puts("# Keys\n\nEsc backs out of anything. `?` shows this list in the game. Where the keys in "
         "a row do different things,\ntheir meanings are listed in the same order as the keys.");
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
    void (*print)(const CliCommand *const *commands);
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
        pages[i].print(call->all_commands);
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
