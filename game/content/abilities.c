#include "game/content/abilities.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/sim/rules/effects.h"

#include <math.h>
#include <string.h>

enum {
    LOUDEST = 60,
    LONGEST_WHILE = 1000000, // in turns
    MOST_ABILITIES = 250,
};

const char *const trigger_names[] = {"turn", "hurt", "death", "hit", "entered", NULL};

#define ANY_FORMULA(field_name, Fields, member, kinds, text)                             \
    {                                                                                    \
        .name = (field_name), .kind = BT_PARAM_JSON, .offset = offsetof(Fields, member), \
        .holds = (kinds), .takes = "an expression",                                      \
        .schema = "{'type': ['string', 'number', 'boolean', 'array']}", .doc = (text)    \
    }
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

const BtParam effect_params[] = {
    BT_CHOICE(Effect, type, .choices = effect_names, .required = true, .doc = "What happens."),
    BT_CHOICE(Effect, on, .choices = CHOICES("target", "self"), .fallback = "target",
              .doc = "With `self`, it falls once, on the doer."),
    ANY_FORMULA("if", Effect, condition, BT_ANY_KIND, "It falls only where this holds."),
    NUMBER_FORMULA("amount", Effect, amount, .max = MAX_HP, .doc = "Of health."),
    NUMBER_FORMULA("turns", Effect, turns, .max = LONGEST_WHILE, .doc = "How long it lasts."),
    NUMBER_FORMULA("steps", Effect, steps, .min = -MAX_PUSH, .max = MAX_PUSH,
                   .doc = "How far, up to 64."),
    NUMBER_FORMULA("count", Effect, count, .min = -MAX_STACK, .max = MAX_STACK, .absent = 1,
                   .doc = "How many, up to 99; 1 if left out."),
    NUMBER_FORMULA("loudness", Effect, loudness, .max = LOUDEST,
                   .doc = "How many steps it carries, up to 60."),
    NUMBER_FORMULA("for", Effect, lasts, .max = LONGEST_WHILE,
                   .doc = "The key is unset again after this many more turns."),
    ANY_FORMULA("value", Effect, value, BT_ANY_KIND, "What to write."),
    ANY_FORMULA("about", Effect, about, BT_SOMEWHERE, "What the doer's friends are told of."),
    BT_STRING(Effect, name, .doc = "Of a status, or of a terrain."),
    BT_STRING(Effect, key, .doc = "One of the target's keys."),
    BT_STRING(Effect, creature, .doc = "A creature's name."),
    BT_STRING(Effect, object, .doc = "An object's name."),
    BT_STRING(Effect, item, .doc = "An item's name."),
    BT_PARAM(Effect, blackboard, BT_PARAM_JSON, .schema = "{'type': 'object'}",
             .takes = "an object of expressions", .doc = "First values for what is spawned."),
    BT_CHOICE(Effect, outcome, .choices = CHOICES("won", "died"), .doc = "How the game ends."),
    BT_STRING(Effect, note, .doc = "Free text for readers."),
    {0},
};

const BtParam ability_params[] = {
    ANY_FORMULA("if", Ability, condition, BT_ANY_KIND, "It can be used only while this holds."),
    BT_INTEGER(Ability, range, .fallback = "0", .max = MAX_LEVEL_SIDE,
               .doc = "How far off its target may be. 1 is beside it, and 0 the doer itself."),
    BT_FLAG(Ability, through_walls, .fallback = "false", .doc = "It needs no sight line."),
    BT_INTEGER(Ability, radius, .fallback = "0", .max = MAX_RADIUS,
               .doc = "It falls on everybody this near the target's cell and in view of it, but "
                      "not on the doer."),
    BT_FLAG(Ability, spreads, .fallback = "false",
            .doc = "Its radius is in steps walked, so that it flows round corners as a gas does."),
    BT_CHOICE(Ability, hits, .choices = CHOICES("all", "enemies", "friends"), .fallback = "all",
              .doc = "On whom it falls, as the doer sees them."),
    BT_INTEGER(Ability, windup, .fallback = "0", .max = 1000,
               .doc = "Turns between aiming and landing. A halt or a stun cancels it."),
    BT_FLAG(Ability, missile, .fallback = "false",
            .doc = "It flies, and stops at the first creature in the way."),
    BT_FLAG(Ability, lands, .fallback = "false",
            .doc = "For an item's: it is not used up. One that was thrown lies where it fell."),
    BT_STRING(Ability, says, .doc = "Its words in the log, such as \"slams the ground\"."),
    BT_INTEGER(Ability, loudness, .fallback = "0", .max = LOUDEST,
               .doc = "Of the noise that it makes where it lands."),
    BT_PARAM(Ability, does, BT_PARAM_JSON, .fields = effect_params,
             .schema = "{'type': 'array', 'items': '$fields'}", .takes = "a list of consequences",
             .doc = "What happens, in order."),
    BT_STRING(Ability, note, .doc = "Free text for readers."),
    {0},
};

/* One ability, as it is read. */
typedef struct {
    const SpeciesReader *reader;
    Species *owner;
    BtGiven given[BT_MAX_GIVEN];
} Context;

static void compile(const SpeciesReader *reader, Formula *formula, const BtGiven *given)
{
    const BtJson *json = formula->json;
    const BtParam *param = formula->param;
    if (json && json->type == BT_JSON_NUMBER && param->holds == BT_KINDS(BT_NUMBER) &&
        (json->number < param->min || json->number > param->max ||
         json->number != floor(json->number)))
        bt_error(reader->diagnostics, json->at, "\"%s\" must be a whole number from %.10g to %.10g",
                 param->name, param->min, param->max);
    else if (json && reader->loader)
        formula->expression = bt_expression_compile(reader->loader, json, param->holds, given);
}

void read_formulas(const SpeciesReader *reader, const BtParam *params, void *fields,
                   const BtGiven *given)
{
    BT_EACH_PARAM (param, params) {
        if (param->kind != BT_PARAM_JSON || !param->holds)
            continue;
        Formula *formula = (Formula *)((char *)fields + param->offset);
        formula->param = param;
        compile(reader, formula, given);
    }
}

/* `list` has spaces between its words. */
static bool is_listed(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list; *at; at += strcspn(at, " "), at += *at == ' ') {
        if (strncmp(at, word, length) == 0 && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

static bool has_right_fields(const BtJson *json, const EffectType *type, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    BT_EACH_PARAM (param, effect_params) {
        const BtJson *field = bt_json_field(json, param->name);
        const bool is_needed = is_listed(type->needs, param->name);
        if (is_needed && !field)
            bt_report_missing(json, param, type->name, diagnostics);
        if (field && !is_needed && !is_listed(type->takes, param->name) &&
            !is_listed("type on if note", param->name))
            bt_error(diagnostics, field->name_at, "%s has no field \"%s\"; it has: if on%s%s%s%s",
                     type->name, param->name, *type->needs ? " " : "", type->needs,
                     *type->takes ? " " : "", type->takes);
    }
    return bt_diagnostics_errors(diagnostics) == errors;
}

static void mention(const Context *context, Kind kind, const Effect *effect, const char *field)
{
    const BtJson *name = bt_json_field(effect->json, field);
    if (name)
        *PUSH_IN_ARENA(context->reader->arena, context->owner->mentions) =
            (Mention){kind, name, effect->blackboard};
}

/* Whether its file's keys are its doer's. */
static bool has_own_mind(const Context *context)
{
    return context->reader->tree && context->owner->kind <= KIND_OBJECT;
}

static void read_spawn(const Context *context, Effect *spawn)
{
    static const BtParam first_value = {.name = "blackboard"};
    const SpeciesReader *reader = context->reader;
    const int names = !!spawn->creature + !!spawn->object + !!spawn->item;
    if (names > 1)
        bt_error(reader->diagnostics, spawn->json->at,
                 "spawn takes only one of \"creature\", \"object\" and \"item\"");
    mention(context, KIND_CREATURE, spawn, "creature");
    mention(context, KIND_OBJECT, spawn, "object");
    if (!spawn->blackboard ||
        !bt_json_expect(spawn->blackboard, BT_JSON_OBJECT, "\"blackboard\"", reader->diagnostics))
        return;
    if (spawn->item)
        bt_error(reader->diagnostics, spawn->blackboard->name_at, "an item has no blackboard");
    spawn->assignments =
        bt_arena_allocate(reader->arena, spawn->blackboard->count, sizeof(Assignment));
    BT_EACH_JSON (entry, spawn->blackboard) {
        Assignment *assignment = &spawn->assignments[spawn->assignment_count++];
        *assignment = (Assignment){
            entry->name, {entry->type == BT_JSON_NULL ? NULL : entry, .param = &first_value}};
        compile(reader, &assignment->value, context->given);
        *PUSH_IN_ARENA(reader->arena, context->owner->written_keys) = entry->name;
        if (names == 0 && has_own_mind(context))
            check_writable_key(reader->tree, entry->name, entry->name_at, reader->diagnostics);
    }
}

/* Looks up whatever it names. */
static void read_names(const Context *context, Effect *effect)
{
    const SpeciesReader *reader = context->reader;
    const char *type = effect_names[effect->type];
    const BtJson *json = effect->json;
    if (strcmp(type, "spawn") == 0)
        read_spawn(context, effect);
    if (strcmp(type, "terrain") == 0)
        effect->terrain = (Terrain)bt_json_to_choice(bt_json_field(json, "name"), terrain_names,
                                                     "name", reader->diagnostics);
    else
        mention(context, KIND_STATUS, effect, "name");
    add_mention(reader, context->owner, KIND_ITEM, bt_json_field(json, "item"));
    if (effect->key && effect->on == ON_SELF && has_own_mind(context))
        check_writable_key(reader->tree, effect->key, bt_json_field(json, "key")->at,
                           reader->diagnostics);
    if (effect->key)
        *PUSH_IN_ARENA(reader->arena, context->owner->written_keys) = effect->key;
}

/* Gives how many bodies it could spawn on one cell. */
static int read_effect(const Context *context, const BtJson *json, Effect *effect)
{
    BtDiagnostics *diagnostics = context->reader->diagnostics;
    effect->json = json;
    if (!bt_fields_read(json, effect_params, "a consequence", effect, diagnostics) ||
        !has_right_fields(json, &effect_types[effect->type], diagnostics))
        return 0;
    read_formulas(context->reader, effect_params, effect, context->given);
    read_names(context, effect);
    const BtJson *count = effect->count.json;
    if (strcmp(effect_names[effect->type], "spawn") != 0)
        return 0;
    return !count                          ? 1
           : count->type == BT_JSON_NUMBER ? (int)fmax(1, fmin(count->number, MAX_STACK))
                                           : MAX_STACK;
}

static void read_ability(const Context *context, const BtJson *json, Ability *ability)
{
    const SpeciesReader *reader = context->reader;
    *ability = (Ability){json->name, json, reader->tree, .owner = context->owner};
    bt_registry_text(reader->registry, ability->name); // a save may hold its symbol
    bt_fields_read(json, ability_params, "an ability", ability, reader->diagnostics);
    read_formulas(reader, ability_params, ability, context->given);
    if (!ability->does ||
        !bt_json_expect(ability->does, BT_JSON_ARRAY, "\"does\"", reader->diagnostics))
        return;
    ability->effects = bt_arena_allocate(reader->arena, ability->does->count, sizeof(Effect));
    const int side = 2 * bt_clamp(ability->radius, 0, MAX_RADIUS) + 1;
    int spawns = 0;
    BT_EACH_JSON (item, ability->does) {
        const int each = read_effect(context, item, &ability->effects[ability->count++]);
        spawns = bt_min(spawns + each * side * side, MAX_CHAIN_EFFECTS);
    }
    context->owner->most_spawns = bt_max(context->owner->most_spawns, spawns);
}

/* A trigger or an offer is not aimed, and takes no time. */
static void refuse_aiming(const SpeciesReader *reader, const BtJson *json, const char *what)
{
    static const char *const fields[] = {"range", "through_walls", "windup", "missile"};
    for (int i = 0; i < BT_COUNT(fields); i++) {
        const BtJson *field = bt_json_field(json, fields[i]);
        if (field)
            bt_error(reader->diagnostics, field->name_at,
                     "%s is not aimed, so it takes no \"%s\"; \"radius\" makes it reach further",
                     what, fields[i]);
    }
}

static Context context_for(const SpeciesReader *reader, Species *owner)
{
    return (Context){reader, owner, .given = {[GIVEN_IT] = {"it", BT_SOMEWHERE}}};
}

static bool is_object_of_abilities(const SpeciesReader *reader, const BtJson *json)
{
    if (!json || !bt_json_expect(json, BT_JSON_OBJECT, "a set of abilities", reader->diagnostics))
        return false;
    if (json->count > MOST_ABILITIES)
        bt_error(reader->diagnostics, json->at, "\"%s\" may hold at most %d", json->name,
                 MOST_ABILITIES);
    return json->count <= MOST_ABILITIES;
}

Abilities read_abilities(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    if (!is_object_of_abilities(reader, json))
        return (Abilities){0};
    const Context context = context_for(reader, owner);
    Ability *items = bt_arena_allocate(reader->arena, json->count, sizeof *items);
    int count = 0;
    BT_EACH_JSON (entry, json) {
        if (entry->type != BT_JSON_NULL)
            read_ability(&context, entry, &items[count++]);
    }
    return (Abilities){items, count};
}

Abilities read_offers(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    const Abilities offers = read_abilities(reader, owner, json);
    for (int i = 0; i < offers.count; i++)
        refuse_aiming(reader, offers.items[i].json, "an offer");
    return offers;
}

const Ability *read_item_ability(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    if (!json)
        return NULL;
    const Context context = context_for(reader, owner);
    Ability *ability = bt_arena_allocate(reader->arena, 1, sizeof *ability);
    read_ability(&context, json, ability);
    refuse_aiming(reader, json, "what an item does");
    return ability;
}

void read_triggers(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    if (!is_object_of_abilities(reader, json))
        return;
    BT_EACH_JSON (entry, json) {
        const BtJson name = {BT_JSON_STRING, .text = entry->name, .at = entry->name_at};
        const int occasion = bt_json_to_choice(&name, trigger_names, "on", reader->diagnostics);
        if (occasion < 0 || entry->type == BT_JSON_NULL)
            continue;
        if (owner->on[occasion])
            bt_error(reader->diagnostics, entry->name_at, "there is a \"%s\" trigger already",
                     trigger_names[occasion]);
        Context context = context_for(reader, owner);
        if (occasion == TRIGGER_HURT || occasion == TRIGGER_DEATH)
            context.given[GIVEN_OTHER] = (BtGiven){"other", BT_KINDS(BT_ENTITY)};
        if (occasion == TRIGGER_HURT || occasion == TRIGGER_HIT)
            context.given[GIVEN_AMOUNT] = (BtGiven){"amount", BT_KINDS(BT_NUMBER)};
        Ability *ability = bt_arena_allocate(reader->arena, 1, sizeof *ability);
        read_ability(&context, entry, ability);
        refuse_aiming(reader, entry, "a trigger");
        ability->name = trigger_names[occasion];
        ability->is_trigger = true;
        owner->on[occasion] = ability;
    }
}

void check_performances(const SpeciesReader *reader, const Species *species)
{
    for (BtNodeId node = 0; reader->tree && node < bt_tree_node_count(reader->tree); node++) {
        const BtJson *name = strcmp(bt_node_type(reader->tree, node)->name, "perform") == 0
                                 ? bt_node_field(reader->tree, node, "ability")
                                 : NULL;
        if (!name || !name->text || abilities_find(species->abilities, bt_symbol(name->text)))
            continue;
        BtSuggestion suggestion = bt_suggestion_for(name->text);
        for (int i = 0; i < species->abilities.count; i++)
            bt_suggestion_offer(&suggestion, species->abilities.items[i].name);
        bt_report_unknown(reader->diagnostics, name->at, "ability in \"abilities\" named",
                          &suggestion);
    }
}
