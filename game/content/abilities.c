#include "game/content/species_reader.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/content/effect_reader.h"
#include "game/sim/rules/effects.h"

#include <math.h>
#include <string.h>

enum {

    MOST_ABILITIES = 250,
};

const char *const trigger_names[] = {"turn",    "hurt",  "death",   "hit",
                                     "entered", "dealt", "witness", NULL};

const BtParam ability_params[] = {
    CONDITION(Ability, "The ability can be used only while this expression is true."),
    BT_INTEGER(Ability, range, .fallback = "0", .max = MAX_LEVEL_SIDE,
               .doc = "The greatest distance from the doer (who uses the ability) to the target. 1 "
                      "means an adjacent target, and 0 means the doer itself."),
    BT_FLAG(Ability, through_walls, .fallback = "false",
            .doc = "It does not need a clear line to the target."),
    BT_INTEGER(Ability, radius, .fallback = "0", .max = MAX_RADIUS,
               .doc = "The ability affects everybody who is within this distance of the target's "
                      "cell and in view of that cell, except the doer."),
    BT_CHOICE(Ability, shape, .choices = (const char *const[]){"circle", "cone", "line", NULL},
              .fallback = "circle",
              .doc = "A `cone` is 90 degrees wide, and a `line` hits everybody on it. Both start "
                     "at the doer, point at the target, and reach `radius` steps."),
    BT_FLAG(Ability, spreads, .fallback = "false",
            .doc = "Measures the radius in steps walked, so that the affected area flows around "
                   "corners like a gas."),
    BT_CHOICE(Ability, hits, .choices = (const char *const[]){"all", "enemies", "friends", NULL},
              .fallback = "all", .doc = "Whom it affects, from the doer's point of view."),
    BT_INTEGER(Ability, windup, .fallback = "0", .max = 1000,
               .doc = "Turns between aiming the ability and its taking effect. The ability is "
                      "cancelled if its node is halted or the doer is stunned."),
    BT_FLAG(
        Ability, missile, .fallback = "false",
        .doc = "The ability flies towards the target, and stops at the first creature in the way."),
    BT_FLAG(
        Ability, lands, .fallback = "false",
        .doc = "For an item's ability: the item is not used up. A thrown one stays where it fell."),
    BT_STRING(Ability, text,
              .doc = "For an ability in `offers`: the text of its menu entry. The default is the "
                     "ability's name."),
    BT_PARAM(Ability, then, BT_PARAM_JSON,
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", .takes = "a list of names",
             .content = CONTENT_OFFER,
             .doc = "For an ability in `offers`: the offers in the menu that opens next. Those "
                    "offers are listed nowhere else. `[]` goes back to the first menu."),
    BT_STRING(Ability, says, .doc = "Its text in the log, such as \"slams the ground\"."),
    BT_INTEGER(Ability, loudness, .fallback = "0", .max = MAX_LOUDNESS,
               .doc = "The loudness of the noise that it makes where it lands."),
    BT_PARAM(Ability, does, BT_PARAM_JSON, .schema = EFFECTS_SCHEMA, .takes = "a list of effects",
             .content = CONTENT_EFFECT, .doc = "What happens, in order."),
    BT_STRING(Ability, note, .doc = "Free text for readers."),
    {0},
};

/* The most actors that the effect could spawn on one cell. */
static int most_spawns_of(const Effect *effect)
{
    if (effect->type != &effect_spawn)
        return 0;
    const BtJson *count = bt_json_field(effect->json, "count");
    if (!count)
        return 1;
    return count->type == BT_JSON_NUMBER ? (int)fmax(1, fmin(count->number, MAX_STACK)) : MAX_STACK;
}

static void read_effects(const AbilityReader *owners, Ability *ability)
{
    if (!ability->does ||
        !bt_json_expect(ability->does, BT_JSON_ARRAY, "\"does\"", owners->reader->diagnostics))
        return;
    AbilityReader named = *owners;
    named.name = ability->name;
    const AbilityReader *context = &named;
    Effect *effects =
        bt_arena_allocate(context->reader->arena, ability->does->count, sizeof *effects);
    ability->effects = effects;
    const int side = 2 * bt_clamp(ability->radius, 0, MAX_RADIUS) + 1;
    int spawns = 0;
    BT_EACH_JSON (item, ability->does) {
        if (read_effect(context, item, &effects[ability->count]))
            spawns = bt_min(spawns + most_spawns_of(&effects[ability->count++]) * side * side,
                            MAX_CHAIN_EFFECTS);
    }
    context->owner->most_spawns = bt_max(context->owner->most_spawns, spawns);
}

/* Reports aiming and timing fields as errors, unless the ability is one that a `perform` node uses.
 * An ability in a creature's `offers` may still have a `range`. */
static void refuse_aiming(const Ability *ability, BtDiagnostics *diagnostics)
{
    static const char *const fields[] = {"range", "through_walls", "windup", "missile"};
    static const char *const kinds[] = {
        [ABILITY_OFFER] = "an offer",
        [ABILITY_TRIGGER] = "a trigger",
        [ABILITY_OF_ITEM] = "what an item does",
    };
    for (int i = 0; i < BT_COUNT(fields) && ability->kind != ABILITY_PERFORMED; i++) {
        const BtJson *field = bt_json_field(ability->json, fields[i]);
        const bool is_order = ability->kind == ABILITY_OFFER &&
                              ability->owner->kind == KIND_CREATURE &&
                              strcmp(fields[i], "range") == 0;
        if (field && !is_order)
            bt_error(diagnostics, field->name_at,
                     "%s is not aimed, so it takes no \"%s\"; \"radius\" makes it reach further",
                     kinds[ability->kind], fields[i]);
    }
}

static void read_ability(const AbilityReader *context, AbilityKind kind, const BtJson *json,
                         Ability *ability)
{
    const SpeciesReader *reader = context->reader;
    *ability = (Ability){kind, json->name, json, context->owner,
                         .sounds_like = kind == ABILITY_OF_ITEM ? NULL : "a noise"};
    *PUSH_IN_ARENA(reader->arena, context->owner->all_abilities) = ability;
    // Intern the name, since a save may refer to it.
    bt_registry_text(reader->registry, ability->name);
    bt_fields_read(json, ability_params, "an ability", ability, reader->diagnostics);
    ability->condition = read_formula(reader, bt_find_param(ability_params, "if"),
                                      ability->condition.json, context->given);
    refuse_aiming(ability, reader->diagnostics);
    if (kind != ABILITY_OFFER && (ability->text || ability->then))
        bt_error(reader->diagnostics, bt_json_field(json, ability->text ? "text" : "then")->name_at,
                 "only an offer is in a menu, and takes \"text\" or \"then\"; for the log, use "
                 "\"says\"");
    if (ability->shape > SHAPE_CIRCLE && (ability->radius == 0 || ability->spreads))
        bt_error(reader->diagnostics, bt_json_field(json, "shape")->at,
                 ability->spreads ? "only a circle \"spreads\""
                                  : "a \"shape\" needs a \"radius\", which is how far it reaches");
    read_effects(context, ability);
}

const Ability *read_nested_effects(const AbilityReader *context, const BtJson *list)
{
    Ability *ability = bt_arena_allocate(context->reader->arena, 1, sizeof *ability);
    *ability = (Ability){ABILITY_OF_SPAWN, context->name, list, context->owner, .does = list};
    *PUSH_IN_ARENA(context->reader->arena, context->owner->all_abilities) = ability;
    read_effects(context, ability);
    return ability;
}

static AbilityReader context_for(const SpeciesReader *reader, Species *owner)
{
    return (AbilityReader){reader, owner, .given = {[GIVEN_IT] = {"it", BT_SOMEWHERE}}};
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

/* Marks each offer that the list `then` names as a follow-up to another. `then` may be NULL. */
static void link_follow_ups(Ability *offers, int count, const BtJson *then,
                            BtDiagnostics *diagnostics)
{
    if (!then || !bt_json_expect(then, BT_JSON_ARRAY, "\"then\"", diagnostics))
        return;
    BT_EACH_JSON (name, then) {
        if (!bt_json_expect(name, BT_JSON_STRING, "an offer in \"then\"", diagnostics))
            continue;
        BtSuggestion suggestion = bt_suggestion_for(name->text);
        int found = 0;
        for (; found < count && strcmp(offers[found].name, name->text) != 0; found++)
            bt_suggestion_offer(&suggestion, offers[found].name);
        if (found < count)
            offers[found].is_follow_up = true;
        else
            bt_report_unknown(diagnostics, name->at, "offer in \"offers\" named", &suggestion);
    }
}

Abilities read_abilities(const SpeciesReader *reader, Species *owner, AbilityKind kind,
                         const BtJson *json)
{
    if (!is_object_of_abilities(reader, json))
        return (Abilities){0};
    const AbilityReader context = context_for(reader, owner);
    Ability *items = bt_arena_allocate(reader->arena, json->count, sizeof *items);
    int count = 0;
    BT_EACH_JSON (entry, json) {
        if (entry->type != BT_JSON_NULL)
            read_ability(&context, kind, entry, &items[count++]);
    }
    for (int i = 0; kind == ABILITY_OFFER && i < count; i++)
        link_follow_ups(items, count, items[i].then, reader->diagnostics);
    return (Abilities){items, count};
}

const Ability *read_item_ability(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    if (!json)
        return NULL;
    const AbilityReader context = context_for(reader, owner);
    Ability *ability = bt_arena_allocate(reader->arena, 1, sizeof *ability);
    read_ability(&context, ABILITY_OF_ITEM, json, ability);
    return ability;
}

/* Declares the names, besides `it`, that the expressions of this trigger may use. */
static void bind_names(AbilityReader *context, Trigger occasion)
{
    static const struct {
        bool other, amount, event;
    } names[TRIGGER_COUNT] = {
        [TRIGGER_HURT] = {true, true, true},    [TRIGGER_DEATH] = {true, false, true},
        [TRIGGER_HIT] = {false, true, true},    [TRIGGER_DEALT] = {false, true, true},
        [TRIGGER_WITNESS] = {true, true, true},
    };
    if (names[occasion].other)
        context->given[GIVEN_OTHER] = (BtGiven){"other", BT_KINDS(BT_ENTITY)};
    if (names[occasion].amount)
        context->given[GIVEN_AMOUNT] = (BtGiven){"amount", BT_KINDS(BT_NUMBER)};
    // If the file declares its own key called "event", that key hides the built-in name.
    const BtTree *tree = context->reader->tree;
    if (names[occasion].event && !(tree && bt_tree_find_key(tree, "event")))
        context->given[GIVEN_EVENT] = (BtGiven){"event", BT_KINDS(BT_ENTITY)};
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
        AbilityReader context = context_for(reader, owner);
        bind_names(&context, (Trigger)occasion);
        Ability *ability = bt_arena_allocate(reader->arena, 1, sizeof *ability);
        read_ability(&context, ABILITY_TRIGGER, entry, ability);
        ability->name = trigger_names[occasion];

        owner->on[occasion] = ability;
    }
}

typedef struct {
    EffectRule rule;
    int type;
} RuleFields;

static const char *const ruled_effects[] = {"damage", "heal", "stun", "sleep",
                                            "status", "push", NULL};

const BtParam effect_rule_params[] = {
    BT_CHOICE(RuleFields, type, .choices = ruled_effects, .fallback = "damage",
              .doc = "The type of effect that it changes."),
    CONDITION(Ability, "The rule applies only while this is true. `it` and `other` both mean the "
                       "effect's doer in `incoming`, and its target in `outgoing`."),
    BT_PARAM(EffectRule, amount, BT_PARAM_JSON, .holds = BT_KINDS(BT_NUMBER),
             .schema = "{'type': ['number', 'string']}", .takes = "a number, or an expression",
             .doc = "The effect's new size, in health, turns or steps. The expression can read the "
                    "old size as `amount`. 0 cancels the effect. Negative damage heals."),
    BT_PARAM(Ability, does, BT_PARAM_JSON, .schema = EFFECTS_SCHEMA, .takes = "a list of effects",
             .content = CONTENT_EFFECT,
             .doc = "Extra effects, which are queued like a trigger's. They apply to the original "
                    "effect's doer in `incoming`, and to its target in `outgoing`."),
    BT_STRING(Ability, says, .doc = "Its text in the log."),
    BT_STRING(Ability, note, .doc = "Free text for readers."),
    {0},
};

static EffectRule read_effect_rule(const AbilityReader *context, const char *name,
                                   const BtJson *json)
{
    const SpeciesReader *reader = context->reader;
    RuleFields fields = {.rule = {.ability = {ABILITY_OF_RULE, name, json, context->owner}}};
    EffectRule *rule = &fields.rule;
    bt_fields_read(json, effect_rule_params, "a rule", &fields, reader->diagnostics);
    for (int i = 0; fields.type >= 0 && effect_type_at(i); i++) {
        if (strcmp(effect_type_at(i)->name, ruled_effects[fields.type]) == 0)
            rule->type = effect_type_at(i);
    }
    rule->ability.condition = read_formula(reader, bt_find_param(effect_rule_params, "if"),
                                           rule->ability.condition.json, context->given);
    rule->amount = read_formula(reader, bt_find_param(effect_rule_params, "amount"),
                                rule->amount.json, context->given);
    if (!rule->amount.json && !rule->ability.does && !rule->ability.says)
        bt_error(reader->diagnostics, json->at,
                 "a rule needs an \"amount\", a \"does\" or a \"says\"");
    read_effects(context, &rule->ability);
    return *rule;
}

EffectRules read_effect_rules(const SpeciesReader *reader, Species *owner, const BtJson *json)
{
    if (!json || !bt_json_expect(json, BT_JSON_ARRAY, "a list of rules", reader->diagnostics))
        return (EffectRules){0};
    if (json->count > MOST_ABILITIES) {
        bt_error(reader->diagnostics, json->at, "\"%s\" may hold at most %d", json->name,
                 MOST_ABILITIES);
        return (EffectRules){0};
    }
    AbilityReader context = context_for(reader, owner);
    bind_names(&context, TRIGGER_HURT); // a rule can use the same names as a `hurt` trigger
    EffectRule *items = bt_arena_allocate(reader->arena, json->count, sizeof *items);
    int count = 0;
    BT_EACH_JSON (entry, json) {
        items[count] = read_effect_rule(&context, json->name, entry);
        *PUSH_IN_ARENA(reader->arena, owner->all_abilities) = &items[count++].ability;
    }
    return (EffectRules){items, count};
}

void check_performances(const SpeciesReader *reader, const Species *species)
{
    for (BtNodeId node = 0; reader->tree && node < bt_tree_node_count(reader->tree); node++) {
        const BtJson *name = bt_node_field(reader->tree, node, "ability");
        if (!name || !name->text || abilities_find(species->body.abilities, bt_symbol(name->text)))
            continue;
        BtSuggestion suggestion = bt_suggestion_for(name->text);
        for (int i = 0; i < species->body.abilities.count; i++)
            bt_suggestion_offer(&suggestion, species->body.abilities.items[i].name);
        bt_report_unknown(reader->diagnostics, name->at, "ability in \"abilities\" named",
                          &suggestion);
    }
}
