#include "game/content/effect_reader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "game/sim/rules/effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const BtJson *type, *condition, *tags;
    Recipient on;
    const char *note;
} CommonFields;

const BtParam common_effect_params[] = {
    BT_PARAM(CommonFields, type, BT_PARAM_JSON, .required = true, .takes = "one of the types below",
             .content = CONTENT_EFFECT_TYPE, .doc = "What happens."),
    BT_CHOICE(CommonFields, on, .choices = (const char *const[]){"target", "self", NULL},
              .fallback = "target", .doc = "With `self`, the effect is applied once, to the doer."),
    CONDITION(CommonFields,
              "The effect is applied only to the targets or cells for which this holds."),
    EVENT_TAGS(CommonFields),
    BT_STRING(CommonFields, note, .doc = "Free text for readers."),
    {0},
};

Formula read_formula(const SpeciesReader *reader, const BtParam *param, const BtJson *json,
                     const BtGiven *given)
{
    Formula formula = {json, param, reader->tree};
    const bool is_plain_number = json && json->type == BT_JSON_NUMBER &&
                                 param->holds == BT_KINDS(BT_NUMBER) && param->max != 0;
    if (is_plain_number && (json->number < param->min || json->number > param->max ||
                            json->number != floor(json->number)))
        bt_error(reader->diagnostics, json->at, "\"%s\" must be a whole number from %.10g to %.10g",
                 param->name, param->min, param->max);
    else if (json && reader->loader)
        formula.expression = bt_expression_compile(reader->loader, json, param->holds, given);
    return formula;
}

static const EffectType *read_type(const BtJson *effect, BtDiagnostics *diagnostics)
{
    if (!bt_json_expect(effect, BT_JSON_OBJECT, "an effect", diagnostics))
        return NULL;
    const BtJson *name = bt_json_field(effect, "type");
    if (!name) {
        bt_report_missing(effect, bt_find_param(common_effect_params, "type"), "an effect",
                          diagnostics);
        return NULL;
    }
    BT_LIST(const char *) names = {0};
    for (int i = 0; effect_type_at(i); i++)
        *BT_PUSH(names) = effect_type_at(i)->name;
    *BT_PUSH(names) = NULL;
    const int index = bt_json_to_choice(name, names.items, "type", diagnostics);
    free(names.items);
    return index < 0 ? NULL : effect_type_at(index);
}

/* Records a key that an effect sets. If the key is on the blackboard of the ability's user
 * (`is_doers`), also checks that the user's tree has it and that it is writable. */
static void note_written_key(const AbilityReader *ability, const WrittenKey *key, BtPosition where,
                             bool is_doers)
{
    const SpeciesReader *reader = ability->reader;
    *PUSH_IN_ARENA(reader->arena, ability->owner->written_keys) = key->name;
    if (is_doers && reader->tree && has_body(ability->owner))
        check_writable_key(reader->tree, key->name, key->has_index, where, reader->diagnostics);
}

/* Records the files that the effect names. Returns whether there are any. */
static bool mention_files(const AbilityReader *ability, const Effect *effect)
{
    bool names_file = false;
    BT_EACH_PARAM (param, effect->type->params) {
        const Kind kind = kind_of_content(param->content);
        const BtJson *name = kind != KIND_COUNT ? bt_json_field(effect->json, param->name) : NULL;
        if (name && name->text)
            *PUSH_IN_ARENA(ability->reader->arena, ability->owner->mentions) = (Mention){
                kind, name, kind == KIND_ITEM ? NULL : bt_json_field(effect->json, "blackboard")};
        names_file |= name != NULL;
    }
    return names_file || bt_json_field(effect->json, "kind");
}

static KeyValues read_key_values(const AbilityReader *ability, const BtParam *param,
                                 const BtJson *json, bool are_doers)
{
    const SpeciesReader *reader = ability->reader;
    if (!bt_json_expect(json, BT_JSON_OBJECT, "\"blackboard\"", reader->diagnostics))
        return (KeyValues){0};
    Formula *values = bt_arena_allocate(reader->arena, json->count, sizeof *values);
    int count = 0;
    BT_EACH_JSON (entry, json) {
        values[count++] =
            read_formula(reader, param, entry->type == BT_JSON_NULL ? NULL : entry, ability->given);
        note_written_key(ability, &(WrittenKey){entry->name}, entry->name_at, are_doers);
    }
    return (KeyValues){json, values};
}

/* Records each quoted text in the expression, such as 'wolf', as a creature to load if it exists.
 * It might be named nowhere else in the game. */
static void mention_quoted_creatures(const AbilityReader *ability, const BtJson *expression)
{
    BtArena *arena = ability->reader->arena;
    const char *end = NULL;
    for (const char *start = expression->text;
         (start = strchr(start, '\'')) && (end = strchr(start + 1, '\'')); start = end + 1) {
        BtJson *name = bt_arena_allocate(arena, 1, sizeof *name);
        *name = (BtJson){
            BT_JSON_STRING, .at = expression->at,
            .text = bt_arena_adopt(arena, bt_format("%.*s", (int)(end - start - 1), start + 1))};
        *PUSH_IN_ARENA(arena, ability->owner->mentions) =
            (Mention){KIND_CREATURE, name, .is_optional = true};
    }
}

/* Splits a field such as "opinion[other]" into a name and an index. Returns the index. */
static Formula read_written_key(const AbilityReader *ability, const BtParam *param,
                                const BtJson *json, WrittenKey *key)
{
    const SpeciesReader *reader = ability->reader;
    const int length = (int)strcspn(json->text, "[ ");
    key->has_index = json->text[length + (int)strspn(json->text + length, " ")] == '[' &&
                     !(reader->tree && bt_tree_find_key(reader->tree, json->text) != BT_NO_KEY);
    if (!key->has_index || !reader->loader)
        return (Formula){.param = param};
    key->name = bt_arena_adopt(reader->arena, bt_format("%.*s", length, json->text));
    return (Formula){json, param, reader->tree,
                     bt_index_compile(reader->loader, json, ability->given)};
}

static void read_own_fields(const AbilityReader *ability, Effect *effect, void *args)
{
    const SpeciesReader *reader = ability->reader;
    const bool names_file = mention_files(ability, effect);
    Formula *formulas = bt_arena_allocate(reader->arena, effect->json->count, sizeof *formulas);
    effect->formulas = formulas;
    BT_EACH_PARAM (param, effect->type->params) {
        const BtJson *value = bt_json_field(effect->json, param->name);
        if (!value && param->required)
            bt_report_missing(effect->json, param, effect->type->name, reader->diagnostics);
        if (value && (param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_EXPRESSION))
            formulas[effect->formula_count++] = read_formula(reader, param, value, ability->given);
        else if (value && strcmp(param->name, "does") == 0)
            ((NestedEffects *)((char *)args + param->offset))->ability =
                read_nested_effects(ability, value);
        else if (value && param->kind == BT_PARAM_JSON)
            *(KeyValues *)((char *)args + param->offset) =
                read_key_values(ability, param, value, !names_file);
        else
            bt_field_read(param, value, args, reader->diagnostics);

        if (value && value->text && param->holds == BT_KINDS(BT_TEXT))
            mention_quoted_creatures(ability, value);
        if (value && value->text && param->use == BT_KEY_WRITES) {
            WrittenKey *key = (WrittenKey *)((char *)args + param->offset);
            const Formula index = read_written_key(ability, param, value, key);
            if (key->has_index)
                formulas[effect->formula_count++] = index;
            effect->written_key = key->name;
            note_written_key(ability, key, value->at, effect->on == ON_SELF);
        }
    }
}

bool read_effect(const AbilityReader *ability, const BtJson *json, Effect *effect)
{
    static const BtParam no_params[] = {{0}};
    const SpeciesReader *reader = ability->reader;
    const EffectType *type = read_type(json, reader->diagnostics);
    if (!type)
        return false;
    bt_fields_check(
        json,
        (const BtParam *[]){type->params ? type->params : no_params, common_effect_params, NULL},
        type->name, reader->diagnostics);
    CommonFields common = {0};
    BT_EACH_PARAM (param, common_effect_params)
        bt_field_read(param, bt_json_field(json, param->name), &common, reader->diagnostics);

    void *args = bt_arena_allocate(reader->arena, 1, type->args_size);
    *effect = (Effect){type, args, common.on, common.tags, .json = json};
    check_words(common.tags, "a word in \"tags\"", reader->diagnostics);
    effect->condition = read_formula(reader, bt_find_param(common_effect_params, "if"),
                                     common.condition, ability->given);
    read_own_fields(ability, effect, args);
    const char *problem = type->verify ? type->verify(args, json) : NULL;
    if (problem)
        bt_error(reader->diagnostics, json->at, "%s", problem);
    return true;
}
