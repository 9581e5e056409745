#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/dungeon_file.h"
#include "game/content/effect_reader.h"
#include "game/content/map.h"
#include "game/sim/rules/effects.h"

#include <cJSON.h>

/* Takes ownership of `text`. */
static cJSON *parse(char *text)
{
    cJSON *json = bt_json_parse_plain(text, NULL);
    free(text);
    return json;
}

static cJSON *properties_of(const cJSON *schema)
{
    return cJSON_GetObjectItem(schema, "properties");
}

/* Adds one of the host's top-level sections to the schema. A file with that section needs no
 * `root`. If `fields` is NULL, the section may hold anything. */
static void add_section(cJSON *schema, const char *name, const BtParam *fields)
{
    cJSON *section = fields ? parse(bt_file_schema(NULL, fields)) : cJSON_CreateObject();
    if (fields)
        cJSON_ReplaceItemInObject(section, "type",
                                  cJSON_CreateStringArray((const char *[]){"object", "null"}, 2));
    cJSON_AddItemToObject(properties_of(schema), name, section);
    cJSON *has_section = cJSON_CreateObject();
    cJSON_AddItemToObject(has_section, "required", cJSON_CreateStringArray(&name, 1));
    cJSON_AddItemToArray(cJSON_GetObjectItem(cJSON_GetObjectItem(schema, "if"), "anyOf"),
                         has_section);
}

/* An if/then rule that gives the fields for one type of effect. */
static cJSON *effect_rule(const EffectType *type)
{
    cJSON *rule = parse(bt_format(
        "{\"if\": {\"required\": [\"type\"], \"properties\": {\"type\": {\"const\": \"%s\"}}}}",
        type->name));
    cJSON *fields = parse(bt_file_schema(NULL, type->params));
    BT_EACH_PARAM (param, common_effect_params)
        cJSON_AddTrueToObject(properties_of(fields), param->name);
    cJSON_AddItemToObject(rule, "then", fields);
    return rule;
}

static cJSON *effect_schema(void)
{
    cJSON *schema = parse(bt_file_schema(NULL, common_effect_params));
    cJSON_DeleteItemFromObject(schema, "additionalProperties");
    cJSON *type_field = cJSON_GetObjectItem(properties_of(schema), "type");
    cJSON *names = cJSON_AddArrayToObject(type_field, "enum");
    cJSON *descriptions = cJSON_AddArrayToObject(type_field, "enumDescriptions");
    cJSON *rules = cJSON_AddArrayToObject(schema, "allOf");
    for (int i = 0; effect_type_at(i); i++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(effect_type_at(i)->name));
        cJSON_AddItemToArray(descriptions, cJSON_CreateString(effect_type_at(i)->doc));
        cJSON_AddItemToArray(rules, effect_rule(effect_type_at(i)));
    }
    return schema;
}

/* The library's schema, with the host's own sections added. Caller frees. */
static char *tree_schema(const Worldless *host)
{
    cJSON *schema = parse(bt_tree_schema(host->registry, host->path ? NULL : creature_params));
    if (host->path) {
        for (const char *const *field = host->file_fields; field && *field; field++)
            add_section(schema, *field, NULL);
    } else {
        BT_EACH_PARAM (section, &kind_sections[KIND_OBJECT])
            add_section(schema, section->name, section->fields);
        cJSON_AddItemToObject(cJSON_GetObjectItem(schema, "definitions"), "effect",
                              effect_schema());
    }
    BtText text = {0};
    bt_put_parsed(&text, NULL, schema);
    cJSON_Delete(schema);
    return bt_json_lay_out(&text, BT_SCHEMA_LEVELS);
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
    const bool is_open = open_vocabulary(&host, call);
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
