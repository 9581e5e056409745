/* Warnings about abilities and triggers that can never have an effect. */
#include "game/content/lint.h"

#include "ai/base/diagnostics.h"
#include "game/sim/rules/effects.h"

#include <stdlib.h>

static void check_occasions(const Species *species, BtDiagnostics *diagnostics)
{
    const Ability *entered = species->on[TRIGGER_ENTERED];
    if (entered && species->kind == KIND_CREATURE)
        bt_warning(
            diagnostics, entered->json->name_at,
            "\"entered\" never fires, because nobody can step onto a creature; it is for objects");
    if (entered && species->kind == KIND_OBJECT && species->body.solid)
        bt_warning(diagnostics, entered->json->name_at,
                   "\"entered\" never fires, because nobody can step onto a solid object; add "
                   "\"solid\": false");

    for (Trigger occasion = TRIGGER_HURT; occasion <= TRIGGER_DEATH; occasion++) {
        const Ability *trigger = species->on[occasion];
        if (trigger && species->kind == KIND_OBJECT && species->body.object.is_unbreakable)
            bt_warning(diagnostics, trigger->json->name_at,
                       "\"%s\" never fires, because this object takes no damage; give it \"hp\"",
                       trigger->name);
    }
}

static void check_death(const Species *species, BtDiagnostics *diagnostics)
{
    const Ability *death = species->on[TRIGGER_DEATH];
    // Skip an object that is not solid: its `death` effects can reach somebody standing on it.
    const bool is_solid = species->kind != KIND_OBJECT || species->body.solid;
    for (int i = 0; death && death->radius == 0 && is_solid && i < death->count; i++) {
        const Effect *effect = &death->effects[i];
        if (effect->type->scope == EACH_TARGET)
            bt_warning(diagnostics, effect->json->at,
                       "this \"%s\" affects nobody, because \"death\" lands on the dead creature's "
                       "own cell; give \"death\" a \"radius\"",
                       effect->type->name);
    }
}

static bool can_be_set(const char *key)
{
    for (Percept percept = 0; percept < PERCEPT_COUNT; percept++) {
        if (percept_keys[percept].forget && bt_same_word(key, percept_keys[percept].name))
            return true;
    }
    return false;
}

static void check_set_keys(const Ability *ability, const KnownWords *words,
                           BtDiagnostics *diagnostics)
{
    for (int i = 0; i < ability->count; i++) {
        const Effect *effect = &ability->effects[i];
        const char *key = effect->written_key;
        char *advice = key && !can_be_set(key) ? advice_on_word(&words->keys, key) : NULL;
        if (advice)
            bt_warning(diagnostics, bt_json_field(effect->json, "key")->at,
                       "this sets nothing, because no file was found with \"%s\" in its "
                       "\"blackboard\"; %s",
                       key, advice);
        free(advice);
    }
}

const Ability *performed_by(const Species *species, BtNodeId node)
{
    const BtJson *name = bt_node_field(species->tree, node, "ability");
    return name && name->text ? abilities_find(species->body.abilities, bt_symbol(name->text))
                              : NULL;
}

static bool harms_its_target(const Ability *ability)
{
    for (int i = 0; i < ability->count; i++) {
        const Effect *effect = &ability->effects[i];
        if (effect->on == ON_TARGET && effect->type->is_harmful)
            return true;
    }
    return false;
}

static void check_aim(const Species *species, BtNodeId node, BtDiagnostics *diagnostics)
{
    const Ability *ability = performed_by(species, node);
    const BtJson *target = bt_node_field(species->tree, node, "target");
    if (!ability || !target || (target->text && bt_same_word(target->text, "self")))
        return;
    if (ability->range == 0 && ability->radius == 0 && harms_its_target(ability))
        bt_warning(
            diagnostics, target->at,
            "\"%s\" has no \"range\", so it ignores this target and harms the creature itself; "
            "give the ability a \"range\"",
            ability->name);
}

static void check_danger(const Species *species, BtDiagnostics *diagnostics)
{
    const Ability *entered = species->on[TRIGGER_ENTERED];
    const ObjectTraits *object = &species->body.object;
    if (species->kind == KIND_OBJECT && !species->body.solid && !object->hidden &&
        !object->danger.json && entered && harms_its_target(entered))
        bt_report(diagnostics, BT_NOTE, entered->json->name_at,
                  "this harms whoever enters, but nobody will go round it; give it a \"danger\", "
                  "or \"danger\": 0 if that is meant");
}

static void check_offers(const Species *species, BtDiagnostics *diagnostics)
{
    const Abilities offers = has_body(species) ? species->body.offers : (Abilities){0};
    bool has_first_menu = offers.count == 0;
    for (int i = 0; i < offers.count; i++) {
        const Ability *offer = &offers.items[i];
        has_first_menu |= !offer->is_follow_up;
        if (offer->range > 0 && species->body.role != ROLE_PET)
            bt_warning(diagnostics, bt_json_field(offer->json, "range")->name_at,
                       "only a pet's offers can be given as orders, from a \"range\"; give it "
                       "\"role\": \"pet\"");
    }
    if (!has_first_menu)
        bt_warning(diagnostics, offers.items[0].json->name_at,
                   "every offer is named by a \"then\", so the first menu is empty; to go back to "
                   "it, use \"then\": []");
}

void lint_abilities(const Species *species, const KnownWords *words, BtDiagnostics *diagnostics)
{
    check_occasions(species, diagnostics);
    check_death(species, diagnostics);
    check_danger(species, diagnostics);
    check_offers(species, diagnostics);
    for (int i = 0; words && i < species->all_abilities.count; i++)
        check_set_keys(species->all_abilities.items[i], words, diagnostics);
    for (BtNodeId node = 0; node < bt_tree_node_count(species->tree); node++)
        check_aim(species, node, diagnostics);
}
