#include "game/content/creature.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/content/paths.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

#include <string.h>

static const char *const color_names[] = {
    "white", "gray", "red", "orange", "brown", "yellow", "green", "cyan", "blue", "magenta", NULL,
};
static const char *const role_names[] = {"monster", "pet", "npc", NULL};
static const char *const skill_names[] = {"open_doors", "bash_doors", "see_in_dark", NULL};

/* A species, with the fields that need more than the table to read. */
typedef struct {
    Species species;
    const BtJson *enemies;
    const BtJson *tags;
    const BtJson *shows;
    const BtJson *carries;
    const BtJson *depth;
} CreatureFields;

#define PERCENT(field, ...) BT_INTEGER(AwarenessRules, field, .max = MAX_AWARENESS, __VA_ARGS__)

static const BtParam awareness_params[] = {
    PERCENT(rise, .fallback = "0",
            .doc = "Gained each turn with an enemy at arm's length; less further off, and half in "
                   "the dark. 0 notices at once."),
    PERCENT(drain, .fallback = "3", .doc = "Lost each turn with no enemy in sight."),
    PERCENT(suspicious, .fallback = "30", .doc = "It grows suspicious at this."),
    PERCENT(calm, .fallback = "10", .doc = "It is unaware again at this."),
    PERCENT(alert, .fallback = "70",
            .doc = "It grows alert at this, and only then has an `enemy`."),
    PERCENT(relax, .fallback = "40", .doc = "It is only suspicious again at this."),
    {0},
};

static const BtParam senses_params[] = {
    BT_INTEGER(Senses, sight, .fallback = "8", .max = MAX_SIGHT,
               .doc = "How many steps it sees. 0 is blind."),
    BT_INTEGER(Senses, cone, .fallback = "360", .min = 1, .max = 360,
               .doc = "How wide it sees, in degrees."),
    BT_INTEGER(Senses, hearing, .fallback = "10", .max = MAX_HEARING,
               .doc = "How many steps off it hears a thrown stone. 0 is deaf."),
    BT_INTEGER(Senses, smell, .fallback = "0", .max = TRAIL_LENGTH,
               .doc = "The oldest trail that it can follow, in turns."),
    BT_INTEGER(Senses, memory, .fallback = "20",
               .doc = "How many turns it remembers an enemy, a noise or a blow."),
    BT_PARAM(Senses, awareness, BT_PARAM_GROUP, .fields = awareness_params,
             .doc = "Slow noticing, on a scale of 0 to 100."),
    {0},
};

static const BtParam attack_params[] = {
    BT_INTEGER(Melee, damage, .fallback = "2", .max = MAX_HP,
               .doc = "Of a blow. It is tripled on a sleeping or unaware victim."),
    BT_INTEGER(Melee, windup, .fallback = "0", .max = 1000,
               .doc = "Turns between aiming a blow and landing it."),
    BT_INTEGER(Melee, stun, .fallback = "0", .max = 1000, .doc = "Turns that the victim loses."),
    {0},
};

static const BtParam ranged_params[] = {
    BT_INTEGER(Ranged, damage, .fallback = "2", .max = MAX_HP, .doc = "Of each shot."),
    BT_INTEGER(Ranged, range, .fallback = "6", .min = 1, .max = MAX_SIGHT, .doc = "In steps."),
    BT_INTEGER(Ranged, burst, .fallback = "1", .min = 1, .max = 1000,
               .doc = "Shots in one `shoot`, one a turn."),
    {0},
};

#define WORDS(field, text)                         \
    BT_PARAM(CreatureFields, field, BT_PARAM_JSON, \
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", .doc = (text))

const BtParam creature_params[] = {
    BT_STRING(Species, glyph, .doc = "One character; the first of its name, if left out."),
    BT_CHOICE(Species, color, .choices = color_names, .fallback = "white", .doc = "Of the glyph."),
    BT_CHOICE(Species, role, .choices = role_names, .fallback = "monster",
              .doc = "Monsters are hostile to the player and to pets."),
    BT_STRING(Species, faction, .doc = "Its friends and its pack; its own name, if left out."),
    WORDS(enemies, "A list of factions. A feud goes both ways."),
    WORDS(tags, "A list of words that others can ask about, with `has`."),
    WORDS(shows, "A list of its keys that others can read as `a.key`, while they perceive it."),
    BT_INTEGER(Species, hp, .fallback = "10", .min = 1, .max = MAX_HP, .doc = "Its full health."),
    BT_INTEGER(Species, regen, .fallback = "0",
               .doc = "Turns to regain one point of health. 0 is never."),
    BT_INTEGER(Species, speed, .fallback = "100", .min = 1, .max = MAX_SPEED,
               .doc = "100 is the player's pace; 200 is two deeds a turn."),
    BT_PARAM(Species, attack, BT_PARAM_GROUP, .fields = attack_params,
             .doc = "What `attack` does."),
    BT_PARAM(Species, ranged, BT_PARAM_GROUP, .fields = ranged_params,
             .doc = "What `shoot` does. Without this, it cannot shoot."),
    BT_PARAM(Species, senses, BT_PARAM_GROUP, .fields = senses_params,
             .doc = "What feeds its blackboard."),
    BT_PARAM(Species, can, BT_PARAM_CHOICE_SET, .choices = skill_names,
             .doc = "A list of skills."),
    BT_PARAM(CreatureFields, carries, BT_PARAM_JSON,
             .schema = "{'type': 'array', 'items': '$choices'}", .choices = item_names,
             .doc = "A list of the items that it starts with."),
    BT_FLAG(Species, asleep, .fallback = "false", .doc = "Starts asleep."),
    BT_FLAG(Species, fixed, .fallback = "false", .doc = "Never moves, and cannot be moved."),
    BT_PARAM(CreatureFields, depth, BT_PARAM_JSON, .schema = DEPTH_SCHEMA,
             .doc = "Puts it in the dungeon: on one level, or on [first, last]."),
    BT_INTEGER(Species, group, .fallback = "1", .min = 1, .max = 20,
               .doc = "How many are found together there."),
    BT_STRING(Species, summons, .doc = "The creature that `summon` calls up."),
    {0},
};

int glyph_length(const char *text)
{
    int length = *text != '\0';
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

/* One value stands for a list of one. */
static const BtJson *first_of(const BtJson *list)
{
    return list && list->type == BT_JSON_ARRAY ? list->first : list;
}

static const BtJson *next_of(const BtJson *list, const BtJson *item)
{
    return item == list ? NULL : item->next;
}

void read_item_list(const BtJson *list, int32_t counts[ITEM_COUNT], BtDiagnostics *diagnostics)
{
    for (const BtJson *name = first_of(list); name; name = next_of(list, name)) {
        const int item = bt_json_to_choice(name, item_names, "carries", diagnostics);
        if (item >= 0 && ++counts[item] == MAX_STACK + 1)
            bt_error(diagnostics, name->at, "a creature can carry at most %d of one item",
                     MAX_STACK);
    }
}

Depths read_depths(const BtJson *json, BtDiagnostics *diagnostics)
{
    static const BtParam level = {
        .name = "depth", .kind = BT_PARAM_INTEGER, .min = 1, .max = MAX_LEVELS};
    const bool is_range = json && json->type == BT_JSON_ARRAY && json->count == 2;
    Depths depths = {0};
    bt_field_read(&level, is_range ? json->first : json, &depths.first, diagnostics);
    bt_field_read(&level, is_range ? json->first->next : json, &depths.last, diagnostics);
    if (json && depths.first > depths.last)
        bt_error(diagnostics, json->at,
                 "\"depth\" is [first, last], with the shallower level first");
    return depths;
}

/* `what` names one of them in a message. */
static Words read_words(const BtJson *list, const char *what, BtArena *arena,
                        BtDiagnostics *diagnostics)
{
    Words words = {.items =
                       bt_arena_allocate(arena, list ? list->count + 1 : 0, sizeof(const char *))};
    for (const BtJson *name = first_of(list); name; name = next_of(list, name)) {
        if (bt_json_expect(name, BT_JSON_STRING, what, diagnostics))
            words.items[words.count++] = name->text;
    }
    return words;
}

static void check_sense(const Species *species, const BtJson *json, BtDiagnostics *diagnostics)
{
    const BtJson *glyph = bt_json_field(json, "glyph");
    if (glyph && glyph->text &&
        (!*glyph->text || glyph->text[glyph_length(glyph->text)] || *glyph->text == ' '))
        bt_error(diagnostics, glyph->at, "\"glyph\" must be one visible character");
    const BtJson *awareness = bt_json_field(bt_json_field(json, "senses"), "awareness");
    const AwarenessRules *rules = &species->senses.awareness;
    if (awareness && !(rules->calm < rules->suspicious && rules->suspicious <= rules->alert &&
                       rules->relax < rules->alert))
        bt_error(diagnostics, awareness->at,
                 "the thresholds must rise: \"calm\" (%d) below \"suspicious\" (%d), and both that "
                 "and \"relax\" (%d) below \"alert\" (%d)",
                 rules->calm, rules->suspicious, rules->relax, rules->alert);
}

static Species *read_species(BtRegistry *registry, const char *name, const BtJson *json,
                             BtArena *arena, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    CreatureFields *fields = bt_arena_allocate(arena, 1, sizeof *fields);
    Species *species = &fields->species;
    bt_fields_read(json, creature_params, "\"creature\"", fields, diagnostics);
    species->enemies = read_words(fields->enemies, "a faction in \"enemies\"", arena, diagnostics);
    species->tags = read_words(fields->tags, "a word in \"tags\"", arena, diagnostics);
    species->shows = read_words(fields->shows, "a key in \"shows\"", arena, diagnostics);
    read_item_list(fields->carries, species->carries, diagnostics);
    species->depths = read_depths(fields->depth, diagnostics);
    check_sense(species, json, diagnostics);

    species->name = name;
    if (!species->glyph)
        species->glyph = bt_arena_adopt(arena, bt_format("%.*s", glyph_length(name), name));
    if (!species->faction)
        species->faction = name;
    if (!bt_json_field(json, "ranged"))
        species->ranged.range = 0;
    species->cone_cosine = cone_cosine(species->senses.cone);
    // A pack, or a value on a blackboard, may be one of these, so a save must know them.
    bt_registry_text(registry, species->name);
    bt_registry_text(registry, species->faction);
    return bt_diagnostics_errors(diagnostics) == errors ? species : NULL;
}

Species *creature_read(BtRegistry *registry, const BtJson *file, BtArena *arena,
                       BtDiagnostics *diagnostics)
{
    const char *name = bt_arena_adopt(arena, path_stem(file->at.path));
    Species *species =
        read_species(registry, name, bt_json_field(file, "creature"), arena, diagnostics);
    const BtJson *about = bt_json_field(file, "about");
    if (!species)
        return NULL;
    species->about = about && about->text ? about->text : "";
    // Otherwise every variant that somebody tries out would turn up in the dungeon.
    const BtJson *depth = bt_json_field(bt_json_field(file, "creature"), "depth");
    if (depth && depth->at.path != file->at.path)
        species->depths = (Depths){0};
    return species;
}

bool creature_check_shows(const BtTree *tree, BtDiagnostics *diagnostics)
{
    const BtJson *list = bt_json_field(bt_json_field(bt_tree_json(tree), "creature"), "shows");
    bool has_all = true;
    for (const BtJson *name = first_of(list); name; name = next_of(list, name)) {
        if (!name->text || bt_tree_find_key(tree, name->text) != BT_NO_KEY)
            continue;
        const BtSuggestion suggestion = bt_key_suggestion(tree, name->text);
        bt_report_unknown(diagnostics, name->at, "key to show called", &suggestion);
        has_all = false;
    }
    return has_all;
}

Species *creature_player(BtRegistry *registry, BtArena *arena)
{
    BtDiagnostics *none = bt_diagnostics_create();
    Species *player = read_species(registry, "player", NULL, arena, none);
    bt_diagnostics_destroy(none);
    player->about = "That is you.";
    player->glyph = "@";
    player->role = ROLE_PLAYER;
    player->hp = 20;
    player->regen = 10;
    player->attack.damage = 3;
    player->senses.sight = 20;
    player->can = 1U << SKILL_OPEN_DOORS;
    player->carries[ITEM_STONE] = 5;
    return player;
}
