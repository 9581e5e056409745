#include "game/narration/explain.h"

#include "ai/base/file.h"
#include "game/narration/narrate.h"
#include "game/sim/world/body.h"
#include "game/sim/world/world.h"

#include "game/sim/rules/effects.h"
#include <ctype.h>
#include <string.h>

char *ability_phrase(const World *world, const Ability *ability, const Actor *doer,
                     const BtJson *source)
{
    const bool is_built_in = ability->kind == ABILITY_BUILT_IN;
    BtText phrase = {0};
    if (is_built_in) {
        bt_text_add(&phrase, ability->is_melee  ? "a blow"
                             : ability->missile ? "a missile"
                                                : "a spell");
    } else if (!has_body(ability->owner)) {
        bt_text_format(&phrase, "the %s \"%s\"", kind_names[ability->owner->kind],
                       ability->owner->name);
    } else {
        bt_text_format(&phrase, "the %s \"%s\"",
                       ability->kind == ABILITY_TRIGGER    ? "trigger"
                       : ability->kind == ABILITY_OF_RULE  ? "rule"
                       : ability->kind == ABILITY_OFFER    ? "offer"
                       : ability->kind == ABILITY_OF_SPAWN ? "spawn in"
                                                           : "ability",
                       ability->name);
    }
    if (doer) {
        bt_text_add(&phrase, is_built_in ? " from " : " of ");
        add_exact_phrase(&phrase, world, doer);
    }
    if (source)
        bt_text_format(&phrase, " (%s:%d)", bt_path_name(source->at.path), source->at.line);
    return bt_text_take(&phrase);
}

char *harm_cause(const World *world, const Event *event)
{
    return ability_phrase(world, event->cause.ability,
                          event->other == event->actor ? NULL : event->other,
                          event->cause.effect->json);
}

BtFact *harm_fact(const World *world, const Actor *actor, const ActorHistory *history)
{
    const Harm *harm = &history->harm;
    BtFact *fact =
        bt_fact_create("harm", harm->turn,
                       bt_format("%s last lost %d health on turn %d, to %s",
                                 is_player(world, actor) ? "you" : "it", harm->amount, harm->turn,
                                 bt_registry_text_of(world->cast->registry, harm->cause)));
    fact->belief.from = harm->by;
    return fact;
}

void add_harm(BtText *out, const World *world, const Actor *actor, const ActorHistory *history)
{
    if (!history || history->harm.turn == 0)
        return;
    BtFact *harm = harm_fact(world, actor, history);
    bt_text_format(out, " %c%s.", toupper((unsigned char)*harm->text), harm->text + 1);
    bt_fact_destroy(harm);
}

/* Appends a field's value as written in the file. Returns false if it is absent. */
static bool add_field(BtText *out, const BtJson *json, const char *name, int length)
{
    char *field_name = bt_format("%.*s", length, name);
    const BtJson *field = bt_json_field(json, field_name);
    free(field_name);
    if (field && field->text)
        bt_text_format(out, strchr(field->text, ' ') ? "(%s)" : "%s", field->text);
    else if (field && field->source)
        bt_text_format(out, "%.*s", field->source_length, field->source);
    return field != NULL;
}

static bool add_blank(BtText *out, const Effect *effect, const Blank *blanks, const char *name,
                      int length)
{
    for (; blanks && blanks->name; blanks++) {
        if (strncmp(blanks->name, name, (size_t)length) == 0 && !blanks->name[length]) {
            bt_text_add(out, blanks->text ? blanks->text : "");
            return blanks->text != NULL;
        }
    }
    return add_field(out, effect->json, name, length);
}

void fill_in_template(BtText *out, const char *template, const Effect *effect, const Blank *blanks)
{
    BtText optional = {0};
    BtText *into = out;
    bool is_whole = true;
    for (const char *at = template; *at; at++) {
        if (*at == '{') {
            const int length = (int)strcspn(at, "}");
            is_whole &= add_blank(into, effect, blanks, at + 1, length - 1);
            at += length;
        } else if (*at == '[') {
            into = &optional;
            is_whole = true;
        } else if (*at == ']') {
            bt_text_add(out, is_whole ? bt_text_view(&optional) : "");
            bt_text_clear(&optional);
            into = out;
        } else {
            bt_text_format(into, "%c", *at);
        }
    }
    bt_text_release(&optional);
}

static void add_effect(BtText *out, const Effect *effect)
{
    fill_in_template(out, effect->type->summary, effect, NULL);
    bt_text_format(out, "%s%s", effect->on == ON_SELF ? " (itself)" : "",
                   effect->condition.json ? " at times" : "");
}

static const char *heading_of(const Ability *ability)
{
    static const char *const occasions[TRIGGER_COUNT] = {
        [TRIGGER_TURN] = "each turn",          [TRIGGER_HURT] = "when hurt",
        [TRIGGER_DEATH] = "as it dies",        [TRIGGER_HIT] = "with each blow",
        [TRIGGER_ENTERED] = "when stepped on", [TRIGGER_DEALT] = "when it does damage",
        [TRIGGER_WITNESS] = "as a witness",
    };
    for (Trigger occasion = 0; occasion < TRIGGER_COUNT; occasion++) {
        if (ability == ability->owner->on[occasion])
            return occasions[occasion];
    }
    const bool is_use = ability->kind == ABILITY_OF_ITEM && ability == ability->owner->item.use;
    return is_use ? "used" : ability->name;
}

static void add_ability(BtText *out, const Ability *ability)
{
    static const char *const shapes[] = {[SHAPE_CIRCLE] = "all round within",
                                         [SHAPE_CONE] = "a cone of",
                                         [SHAPE_LINE] = "a line of"};
    BtText title = {0};
    bt_text_add(&title, heading_of(ability));
    capitalize(&title);
    bt_text_format(out, " %s:", bt_text_view(&title));
    bt_text_release(&title);
    for (int i = 0; i < ability->count; i++) {
        bt_text_add(out, i > 0 ? ", " : " ");
        add_effect(out, &ability->effects[i]);
    }
    if (ability->count == 0)
        bt_text_add(out, " nothing");
    if (ability->radius > 0)
        bt_text_format(out, "; %s %d", shapes[ability->shape], ability->radius);
    if (ability->range > 1)
        bt_text_format(out, "; from %d steps off", ability->range);
    if (ability->windup > 0)
        bt_text_format(out, "; winds up for %d", ability->windup);
    bt_text_add(out, ".");
}

/* For example: "Incoming damage if has(event, 'fire'): becomes -amount." */
static void add_rule(BtText *out, const EffectRule *rule)
{
    const Ability *ability = &rule->ability;
    bt_text_format(out, " %c%s %s", toupper((unsigned char)*ability->name), ability->name + 1,
                   rule->type->name);
    if (ability->condition.json && ability->condition.json->text)
        bt_text_format(out, " if %s", ability->condition.json->text);
    bt_text_add(out, rule->amount.json ? ": becomes " : ":");
    add_field(out, ability->json, "amount", (int)strlen("amount"));
    for (int i = 0; i < ability->count; i++) {
        bt_text_add(out, i > 0 || rule->amount.json ? ", " : " ");
        add_effect(out, &ability->effects[i]);
    }
    bt_text_add(out, ".");
}

void add_powers(BtText *out, const Species *species, int armor)
{
    if (armor > 0)
        bt_text_format(out, " Armor %d.", armor);
    for (int i = 0; i < species->all_abilities.count; i++) {
        const Ability *ability = species->all_abilities.items[i];
        if (ability->kind == ABILITY_OF_RULE)
            add_rule(out, (const EffectRule *)ability);
        else if (ability->kind != ABILITY_OF_SPAWN)
            add_ability(out, ability);
    }
}

void add_statuses(BtText *out, const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        const Status *status = &actor->statuses[i];
        bt_text_format(out, "%s%s", i > 0 ? ", " : "", world->cast->species[status->species]->name);
        if (status->until != FOREVER && status->until != WHILE_HELD)
            bt_text_format(out, " %d", status->until - world->turn);
    }
}
