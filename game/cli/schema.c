#include "game/cli/commands.h"
#include "game/cli/worldless.h"
#include "game/content/creature.h"
#include "game/content/dungeon_file.h"
#include "game/content/effect_reader.h"
#include "game/content/map.h"
#include "game/sim/rules/effects.h"

/* To free. */
static char *game_tree_schema(const BtRegistry *registry)
{
    BT_LIST(BtVariant) types = {0};
    for (int i = 0; effect_type_at(i); i++) {
        const EffectType *type = effect_type_at(i);
        *BT_PUSH(types) = (BtVariant){type->name, type->doc, type->params};
    }
    const BtVariants effects = {"effect", common_effect_params, types.items, types.count};
    char *text = bt_tree_schema_with(registry, kind_sections, &effects);
    free(types.items);
    return text;
}

/* Another host's own fields may hold anything. */
static char *tree_schema(const Worldless *host)
{
    if (!host->is_foreign)
        return game_tree_schema(host->registry);
    BT_LIST(BtParam) sections = {0};
    BT_PUSH(sections)->name = "creature";
    for (const char *const *field = host->file_fields; field && *field; field++)
        BT_PUSH(sections)->name = *field;
    *BT_PUSH(sections) = (BtParam){0};
    char *text = bt_tree_schema_with(host->registry, sections.items, NULL);
    free(sections.items);
    return text;
}

static ExitStatus schema(const Call *call)
{
    const char *subject = call->operand_count > 0 ? call->operands[0] : "tree";
    const bool is_for_maps = bt_same_word(subject, "map");
    const bool is_for_dungeons = bt_same_word(subject, "dungeon");
    if (!is_for_maps && !is_for_dungeons && !bt_same_word(subject, "tree"))
        return call_refuse(
            call, "there are schemas for \"tree\", \"map\" and \"dungeon\", not for \"%s\"",
            subject);
    if (call_has(call, OPTION_NODES) && (is_for_maps || is_for_dungeons))
        return call_refuse(call, "--nodes goes only with the schema for \"tree\"");
    Worldless host;
    const bool is_open = worldless_open(&host, call);
    char *text = !is_open          ? NULL
                 : is_for_maps     ? bt_file_schema("A Bestiary map", map_params)
                 : is_for_dungeons ? bt_file_schema("A Bestiary dungeon", dungeon_params)
                                   : tree_schema(&host);
    if (text)
        puts(text);
    free(text);
    worldless_close(&host);
    return is_open ? EXIT_FINE : EXIT_BAD_INPUT;
}

static void print_subjects(void)
{
    fputs("tree map dungeon", stdout);
}

const CliCommand command_schema = {
    .name = "schema",
    .usage = "[tree | map | dungeon] [--nodes FILE]",
    .summary = "Prints a JSON Schema, by which an editor completes and checks files.",
    .most_operands = 1,
    .options = WITH(OPTION_NODES),
    .run = schema,
    .print_operands = print_subjects,
};
