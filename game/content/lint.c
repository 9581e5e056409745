#include "game/content/lint.h"

#include "ai/base/diagnostics.h"
#include "game/sim/world/items.h"
#include "game/sim/world/percept.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct {
    const Species *species;
    const ContentStore *content;
    const KnownWords *words; // or NULL
} Subject;

static const char *key_lack(const void *context, const BtHostKey *key)
{
    const Species *species = ((const Subject *)context)->species;
    if (!has_body(species))
        return NULL; // a status or an item uses its bearer's senses, which are unknown here
    switch (key->id) {
    case PERCEPT_NOISE:
    case PERCEPT_RUMOR:
        return species->body.stats.senses.hearing > 0
                   ? NULL
                   : "this creature is deaf; raise \"hearing\" in its \"senses\"";
    case PERCEPT_SCENT:
        return species->body.stats.senses.smell > 0
                   ? NULL
                   : "this creature has no nose; give it \"smell\" in its \"senses\"";
    case PERCEPT_GLIMPSE:
        return species->body.stats.senses.awareness.rise > 0
                   ? NULL
                   : "this creature notices at once; give it \"awareness\" with a \"rise\", or use "
                     "\"enemy\"";
    case PERCEPT_OWNER:
    case PERCEPT_ORDER:
    case PERCEPT_ORDER_TARGET:
        return species->body.role == ROLE_PET
                   ? NULL
                   : "only a pet has an owner; give it \"role\": \"pet\"";
    default:
        return NULL;
    }
}

static bool is_type(const BtNodeType *type, const char *name)
{
    return strcmp(type->name, name) == 0;
}

/* Whether a starting item or any status could give the creature a ranged attack. */
static bool may_get_weapon(const Subject *subject)
{
    for (int i = 0; i < subject->content->latest.count; i++) {
        const Species *thing = subject->content->latest.items[i];
        if (thing->kind == KIND_STATUS && thing->status.stats.ranged.range > 0)
            return true;
        if (thing->kind == KIND_ITEM && thing->item.ranged.range > 0 &&
            words_have(subject->species->body.carries, thing->name))
            return true;
    }
    return false;
}

static const char *node_lack(const void *context, const BtNodeType *type)
{
    const Species *species = ((const Subject *)context)->species;
    if (is_type(type, "shoot") && species->body.stats.ranged.range == 0 &&
        species->body.role != ROLE_PLAYER && !may_get_weapon(context))
        return "this creature has nothing to shoot with; give it \"ranged\"";
    if ((is_type(type, "open_door") || is_type(type, "close_door")) &&
        !has_skill(&species->body.stats, SKILL_OPEN_DOORS))
        return "this creature cannot work doors; add \"open_doors\" to its \"can\"";
    if (is_type(type, "bash_door") && !has_skill(&species->body.stats, SKILL_BASH_DOORS))
        return "this creature cannot bash doors; add \"bash_doors\" to its \"can\"";
    return is_type(type, "summon") && !species->body.creature.summons
               ? "this creature has nobody to call; give it \"summons\""
               : NULL;
}

/* Returns why this creature's `enemy` or `last_enemy` key will probably never be set, or NULL. It
 * is not certain, because another file or a map may give the creature enemies. */
static const char *key_doubt(const void *context, const BtHostKey *key)
{
    const Subject *subject = context;
    const Species *species = subject->species;
    if ((key->id != PERCEPT_ENEMY && key->id != PERCEPT_LAST_ENEMY) || !has_body(species) ||
        species->body.role != ROLE_NPC || species->enemies.count > 0 ||
        species->body.stats.hostile.json || subject->content->feuds.count > 0)
        return NULL;
    for (int i = 0; i < subject->content->latest.count; i++) {
        if (words_have(subject->content->latest.items[i]->enemies, species->faction))
            return NULL;
    }
    return "an npc has no enemies unless its own or another creature's \"enemies\" says so; add "
           "that, or use \"attacker\"";
}

static bool may_get_item(const Subject *subject, const char *tag)
{
    const Species *species = subject->species;
    for (BtNodeId node = 0; node < bt_tree_node_count(species->tree); node++) {
        const BtNodeType *type = bt_node_type(species->tree, node);
        const bool names_item =
            is_type(type, "throw") && bt_node_field(species->tree, node, "item");
        if (is_type(type, "pick_up") || is_type(type, "steal") || is_type(type, "use") ||
            (names_item && strcmp(tag, TAG_MISSILE) == 0))
            return true;
    }
    for (int i = 0; i < subject->content->latest.count; i++) {
        const Species *item = subject->content->latest.items[i];
        if (item->kind == KIND_ITEM && words_have(item->tags, tag) &&
            words_have(species->body.carries, item->name))
            return true;
    }
    return species->body.role == ROLE_PLAYER;
}

static const char *node_doubt(const void *context, const BtNodeType *type)
{
    if (is_type(type, "drink") && !may_get_item(context, TAG_DRINK))
        return "this creature has no drink, and picks none up; add one to its \"carries\"";
    return is_type(type, "throw") && !may_get_item(context, TAG_MISSILE)
               ? "this creature has no missile, and picks none up; add one to its \"carries\""
               : NULL;
}

static bool is_preset(const void *context, const char *key)
{
    const ContentStore *content = ((const Subject *)context)->content;
    const KnownWords *words = ((const Subject *)context)->words;
    for (int i = 0; i < content->latest.count; i++) {
        const Species *species = content->latest.items[i];
        if (words_have((Words){species->written_keys.items, species->written_keys.count}, key))
            return true;
    }
    return paths_contain(&content->preset_keys, key) ||
           (words && paths_contain(&words->keys_set_by_others, key));
}

/* A `perform` of an ability with no range ignores its target. */
static bool ignores_keys(const void *context, BtNodeId node)
{
    const Ability *ability = performed_by(((const Subject *)context)->species, node);
    return ability && ability->range == 0;
}

/* Returns an explanation if the word is not in `known`, or else NULL. */
static char *lack_of(const Paths *known, const char *word, const char *problem)
{
    char *advice = advice_on_word(known, word);
    char *lack = advice ? bt_format("%s; %s", problem, advice) : NULL;
    free(advice);
    return lack;
}

static char *shown_key_lack(const void *context, const char *key)
{
    const KnownWords *words = ((const Subject *)context)->words;
    if (words && bt_same_word(key, "hp") && !paths_contain(&words->shown_keys, key))
        return bt_format("nobody has that in \"shows\"; use health(a), which is from 0 to 1");
    return words ? lack_of(&words->shown_keys, key,
                           "no creature or object was found with that in \"shows\"")
                 : NULL;
}

static char *text_lack(const void *context, const BtFunction *function, const char *text)
{
    const KnownWords *words = ((const Subject *)context)->words;
    if (words && strcmp(function->name, "has") == 0)
        return lack_of(&words->tags, text, "no tag or status of that name was found");
    if (words && strcmp(function->name, "kind") == 0)
        return lack_of(&words->kinds, text, "no creature or thing of that name was found");
    return NULL;
}

/* Measures the glyph as a UTF-8 terminal would, whatever the current locale. */
static bool is_one_cell_wide(const char *glyph)
{
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        return true;
    const locale_t before = uselocale(utf8);
    wchar_t letter = 0;
    mbrtowc(&letter, glyph, strlen(glyph), &(mbstate_t){0});
    const int width = wcwidth(letter);
    freelocale(uselocale(before));
    return width == 1;
}

static void review_glyph(const Species *species, BtDiagnostics *diagnostics)
{
    if ((species->glyph[0] > ' ' && species->glyph[0] <= '~') || is_one_cell_wide(species->glyph))
        return;
    const BtJson *file = bt_tree_json(species->tree);
    const BtJson *glyph = bt_json_field(bt_json_field(file, kind_names[species->kind]), "glyph");
    bt_warning(
        diagnostics, (glyph ? glyph : file)->at,
        "the glyph \"%s\" is not one cell wide, so it is drawn as ?; give \"glyph\" a narrow one",
        species->glyph);
}

void lint_factions(const BtJson *list, const KnownWords *words, BtDiagnostics *diagnostics)
{
    BT_EACH_JSON (item, list) {
        if (bt_diagnostics_are_full(diagnostics))
            return;
        lint_factions(item, words, diagnostics);
        bool is_known = !item->text;
        for (int i = 0; i < words->factions.count && !is_known; i++)
            is_known = bt_same_word(item->text, words->factions.items[i]);
        if (is_known)
            continue;
        char *advice = advice_on_word(&words->factions, item->text);
        bt_warning(diagnostics, item->at, "no creature was found of the faction \"%s\"; %s",
                   item->text, advice);
        free(advice);
    }
}

void content_lint(const ContentStore *content, const Species *species, const KnownWords *words,
                  BtDiagnostics *diagnostics)
{
    review_glyph(species, diagnostics);
    lint_abilities(species, words, diagnostics);
    const Subject subject = {species, content, words};
    const BtLintHost host = {
        .context = &subject,
        .key_lack = key_lack,
        .node_lack = node_lack,
        .is_written_outside = is_preset,
        .wants_notes = true,
        .key_doubt = key_doubt,
        .node_doubt = node_doubt,
        .ignores_keys = ignores_keys,
        .shown_key_lack = shown_key_lack,
        .text_lack = text_lack,
    };
    bt_tree_lint(species->tree, &host, diagnostics);
}
