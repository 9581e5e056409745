#include "game/cli/commands.h"
#include "game/content/creature.h"
#include "game/content/dungeon_file.h"
#include "game/content/map.h"
#include "game/leaves/leaves.h"

static ExitStatus schema(const Call *call)
{
    const char *subject = call->operand_count > 0 ? call->operands[0] : "tree";
    const bool is_for_maps = bt_same_word(subject, "map");
    const bool is_for_dungeons = bt_same_word(subject, "dungeon");
    if (!is_for_maps && !is_for_dungeons && !bt_same_word(subject, "tree"))
        return call_refuse(
            call, "there are schemas for \"tree\", \"map\" and \"dungeon\", not for \"%s\"",
            subject);
    BtRegistry *registry = game_registry_create();
    char *text = is_for_maps       ? bt_file_schema("A Bestiary map", map_params)
                 : is_for_dungeons ? bt_file_schema("A Bestiary dungeon", dungeon_params)
                                   : bt_tree_schema_with(registry, kind_sections);
    puts(text);
    free(text);
    bt_registry_destroy(registry);
    return EXIT_FINE;
}

static void print_subjects(void)
{
    fputs("tree map dungeon", stdout);
}

const CliCommand command_schema = {
    .name = "schema",
    .usage = "[tree | map | dungeon]",
    .summary = "Prints a JSON Schema, by which an editor completes and checks files.",
    .most_operands = 1,
    .run = schema,
    .print_operands = print_subjects,
};
