#include "game/content/creature.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "game/content/abilities.h"
#include "game/content/paths.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

#include <string.h>

static const char *const color_names[] = {
    "white", "gray", "red", "orange", "brown", "yellow", "green", "cyan", "blue", "magenta", NULL,
};
static const char *const role_names[] = {"monster", "pet", "npc", NULL};
static const char *const skill_names[] = {"open_doors", "bash_doors", "see_in_dark",
                                          "leave_no_scent", NULL};

/* A species, with the fields that need more than the table to read. */
typedef struct {
    Species species;
    const BtJson *enemies;
    const BtJson *tags;
    const BtJson *shows;
    const BtJson *carries;
    const BtJson *depth;
    const BtJson *abilities;
    const BtJson *on;
    const BtJson *offers;
    const BtJson *creature;     // a status's
    const BtJson *use, *thrown; // an item's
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
    BT_FLAG(Senses, all, .fallback = "false",
            .doc = "It cheats: it perceives the whole level, while it is awake."),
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
    BT_STRING(Ranged, uses, .doc = "An item, of which each shot takes one."),
    {0},
};

#define WORDS(field, text)                         \
    BT_PARAM(CreatureFields, field, BT_PARAM_JSON, \
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", .doc = (text))

// The fields that several kinds have.
#define GLYPH BT_STRING(Species, glyph, .doc = "One character; the first of its name, if left out.")
#define COLOR \
    BT_CHOICE(Species, color, .choices = color_names, .fallback = "white", .doc = "Of the glyph.")
#define TAGS WORDS(tags, "A list of words that others can ask about, with `has`.")
#define SHOWS \
    WORDS(shows, "A list of its keys that others can read as `a.key`, while they perceive it.")
#define ENEMIES WORDS(enemies, "A list of factions. A feud goes both ways.")
#define ARMOR \
    BT_INTEGER(Species, armor, .fallback = "0", .max = MAX_HP, .doc = "Taken off each damage.")
#define SPEED                                                                 \
    BT_INTEGER(Species, speed, .fallback = "100", .min = 1, .max = MAX_SPEED, \
               .doc = "100 is the player's pace; 200 is two deeds a turn.")
#define ATTACK \
    BT_PARAM(Species, attack, BT_PARAM_GROUP, .fields = attack_params, .doc = "What `attack` does.")
#define RANGED                                                         \
    BT_PARAM(Species, ranged, BT_PARAM_GROUP, .fields = ranged_params, \
             .doc = "What `shoot` does. Without this, it cannot shoot.")
#define SENSES                                                         \
    BT_PARAM(Species, senses, BT_PARAM_GROUP, .fields = senses_params, \
             .doc = "What feeds its blackboard.")
#define CAN \
    BT_PARAM(Species, can, BT_PARAM_CHOICE_SET, .choices = skill_names, .doc = "A list of skills.")
#define CARRIES                                                                \
    BT_PARAM(CreatureFields, carries, BT_PARAM_JSON, .schema = CARRIES_SCHEMA, \
             .takes = "a list of names", .doc = "A list of the items that it starts with.")
#define DEPTH                                                              \
    BT_PARAM(CreatureFields, depth, BT_PARAM_JSON, .schema = DEPTH_SCHEMA, \
             .doc = "Puts it in the dungeon: on one level, or on [first, last].")

static const BtParam creature_params[] = {
    GLYPH,
    COLOR,
    BT_CHOICE(Species, role, .choices = role_names, .fallback = "monster",
              .doc = "Monsters are hostile to the player and to pets."),
    BT_STRING(Species, faction, .doc = "Its friends and its pack; its own name, if left out."),
    ENEMIES,
    TAGS,
    SHOWS,
    BT_INTEGER(Species, hp, .fallback = "10", .min = 1, .max = MAX_HP, .doc = "Its full health."),
    BT_INTEGER(Species, regen, .fallback = "0",
               .doc = "Turns to regain one point of health. 0 is never."),
    ARMOR,
    SPEED,
    ATTACK,
    RANGED,
    ABILITIES(CreatureFields, abilities, "What `perform` can do."),
    TRIGGERS(CreatureFields),
    SENSES,
    CAN,
    CARRIES,
    BT_FLAG(Species, asleep, .fallback = "false", .doc = "Starts asleep."),
    BT_FLAG(Species, fixed, .fallback = "false", .doc = "Never moves, and cannot be moved."),
    DEPTH,
    BT_INTEGER(Species, group, .fallback = "1", .min = 1, .max = 20,
               .doc = "How many are found together there."),
    BT_STRING(Species, summons, .doc = "The creature that `summon` calls up."),
    {0},
};

static const BtParam object_params[] = {
    GLYPH,
    COLOR,
    BT_FLAG(Species, solid, .fallback = "true",
            .doc =
                "It stops bodies and missiles, but not sight. One that does not is walked onto."),
    BT_FLAG(Species, hidden, .fallback = "false",
            .doc = "Nobody perceives it, it is not solid, and only the overlay draws it."),
    NUMBER_FORMULA("light", Species, light, .max = MAX_RADIUS,
                   .doc = "How far it shines, up to 20. With this, it is seen in the dark."),
    ABILITIES(CreatureFields, offers, "What others can set off, from beside it or on it."),
    ABILITIES(CreatureFields, abilities, "What `perform` can do, if it has a tree."),
    TRIGGERS(CreatureFields),
    TAGS,
    SHOWS,
    BT_INTEGER(Species, hp, .min = 1, .max = MAX_HP, .doc = "Without this, it takes no damage."),
    ARMOR,
    BT_STRING(Species, faction, .doc = "Whose enemies and friends its `hits` go by."),
    ENEMIES,
    SENSES,
    CARRIES,
    DEPTH,
    {0},
};

static const BtParam overlay_params[] = {
    GLYPH,
    BT_STRING(Species, faction, .doc = "Its bearer takes the side of that faction's creatures."),
    ARMOR,
    SPEED,
    ATTACK,
    RANGED,
    SENSES,
    CAN,
    TAGS,
    TRIGGERS(CreatureFields),
    {0},
};

static const BtParam status_params[] = {
    BT_CHOICE(Species, color, .choices = color_names, .fallback = "white",
              .doc = "Of its name on the screen."),
    BT_PARAM(CreatureFields, creature, BT_PARAM_JSON, .fields = overlay_params,
             .takes = "some of a creature's fields",
             .doc =
                 "Any of `glyph`, `faction`, `armor`, `speed`, `attack`, `ranged` and `senses`, "
                 "which are laid over the bearer's; and `can`, `tags` and `on`, which are added."),
    TAGS,
    TRIGGERS(CreatureFields),
    {0},
};

#define TRAIT(field, param_kind, ...)                                                              \
    {                                                                                              \
        .name = #field, .kind = (param_kind), .offset = offsetof(Species, item.field), __VA_ARGS__ \
    }
#define ITEM_ABILITY(field, text)                                            \
    BT_PARAM(CreatureFields, field, BT_PARAM_JSON, .fields = ability_params, \
             .takes = "an ability", .doc = (text))

static const BtParam item_params[] = {
    BT_STRING(Species, glyph, .doc = "One ASCII character; `*` if left out."),
    COLOR,
    TRAIT(one, BT_PARAM_STRING, .doc = "Such as \"a stone\"; made from its name, if left out."),
    TRAIT(many, BT_PARAM_STRING, .doc = "Such as \"stones\"; likewise."),
    WORDS(tags, "The rules know `food`, `drink`, `missile`, `unlocks`, `quest` and `treasure`."),
    ITEM_ABILITY(use, "What it does to its user, who is the doer."),
    ITEM_ABILITY(thrown, "What it does where it falls. The thrower is the doer."),
    TRAIT(lands, BT_PARAM_FLAG, .fallback = "false", .doc = "Its `thrown` does not use it up."),
    TRAIT(held, BT_PARAM_STRING, .doc = "A status that its bearer has."),
    BT_PARAM(Species, ranged, BT_PARAM_GROUP, .fields = ranged_params,
             .doc = "Lets its bearer shoot."),
    TRAIT(light, BT_PARAM_INTEGER, .fallback = "0", .max = MAX_RADIUS, .doc = "How far it shines."),
    TRAIT(worth, BT_PARAM_INTEGER, .fallback = "0",
          .doc = "Thieves take the most, and lists run from the least."),
    TRAIT(starts, BT_PARAM_INTEGER, .fallback = "0", .max = MAX_STACK,
          .doc = "How many the player starts with. Its file must be in a `things` folder."),
    DEPTH,
    TRAIT(count, BT_PARAM_INTEGER, .fallback = "1", .min = 1, .max = MAX_STACK,
          .doc = "How many are in a pile there."),
    TRAIT(odds, BT_PARAM_INTEGER, .fallback = "100", .max = 300,
          .doc = "How many piles there are on a hundred of those levels."),
    {0},
};

const BtParam kind_sections[] = {
    [KIND_CREATURE] = {.name = "creature", .fields = creature_params, .doc = "A creature"},
    [KIND_OBJECT] = {.name = "object", .fields = object_params, .doc = "An object"},
    [KIND_STATUS] = {.name = "status", .fields = status_params, .doc = "A status"},
    [KIND_ITEM] = {.name = "item", .fields = item_params, .doc = "An item"},
    [KIND_COUNT] = {0},
};

int glyph_length(const char *text)
{
    int length = *text != '\0';
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length++;
    return length;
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
    EACH_OF (name, list) {
        if (bt_json_expect(name, BT_JSON_STRING, what, diagnostics))
            words.items[words.count++] = name->text;
    }
    return words;
}

Words read_item_list(const BtJson *list, BtArena *arena, BtDiagnostics *diagnostics)
{
    if (list && list->count > MAX_STACK * MAX_ITEMS) {
        bt_error(diagnostics, list->at, "this is more than a creature can carry");
        return (Words){0};
    }
    const Words names = read_words(list, "an item in \"carries\"", arena, diagnostics);
    for (int i = MAX_STACK; i < names.count; i++) {
        int same = 0;
        for (int j = 0; j <= i; j++)
            same += strcmp(names.items[i], names.items[j]) == 0;
        if (same > MAX_STACK) {
            bt_error(diagnostics, list->at, "a creature can carry at most %d of one item",
                     MAX_STACK);
            break;
        }
    }
    return names;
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

static void check_shows(const SpeciesReader *reader, const BtJson *list)
{
    EACH_OF (name, list) {
        if (!reader->tree || !name->text || bt_tree_find_key(reader->tree, name->text) != BT_NO_KEY)
            continue;
        const BtSuggestion suggestion = bt_key_suggestion(reader->tree, name->text);
        bt_report_unknown(reader->diagnostics, name->at, "key to show called", &suggestion);
    }
}

/* Notes where each field that the status gives lies in a Species. */
static void note_overlay(BtArena *arena, Species *status, const BtJson *json, const BtParam *params,
                         size_t offset)
{
    BT_EACH_PARAM (param, params) {
        const BtJson *field = bt_json_field(json, param->name);
        if (field && param->kind == BT_PARAM_GROUP)
            note_overlay(arena, status, field, param->fields, offset + param->offset);
        else if (field && param->kind != BT_PARAM_JSON && param->kind != BT_PARAM_CHOICE_SET)
            *PUSH_IN_ARENA(arena, status->overlay) =
                (Overlaid){offset + param->offset, BT_KIND_SIZE(param->kind)};
    }
}

/* Gives the part of it that is like a creature's body. */
static const BtJson *read_status(const SpeciesReader *reader, CreatureFields *fields)
{
    Species *status = &fields->species;
    const BtJson *own_triggers = fields->on;
    const BtJson *own_tags = fields->tags;
    bt_fields_read(fields->creature, overlay_params, "a status's \"creature\"", fields,
                   reader->diagnostics);
    if (own_triggers != fields->on)
        read_triggers(reader, status, own_triggers);
    if (own_tags && own_tags != fields->tags)
        bt_error(reader->diagnostics, own_tags->name_at, "its \"creature\" has \"tags\" already");
    note_overlay(reader->arena, status, fields->creature, overlay_params, 0);
    if (bt_json_field(bt_json_field(fields->creature, "senses"), "cone"))
        *PUSH_IN_ARENA(reader->arena, status->overlay) =
            (Overlaid){offsetof(Species, cone_cosine), sizeof status->cone_cosine};
    return fields->creature;
}

static void finish_object(const SpeciesReader *reader, CreatureFields *fields)
{
    Species *object = &fields->species;
    object->role = ROLE_NPC;
    object->fixed = true;
    object->solid &= !object->hidden;
    object->is_unbreakable = object->hp == 0;
    object->hp = bt_max(object->hp, 1);
    object->offers = read_offers(reader, object, fields->offers);
    read_formulas(reader, object_params, fields, NULL);
}

static void finish_item(const SpeciesReader *reader, CreatureFields *fields, const BtJson *json)
{
    Species *species = &fields->species;
    ItemTraits *item = &species->item;
    char *words = bt_arena_text(reader->arena, species->name);
    for (char *gap = words; (gap = strchr(gap, '_'));)
        *gap = ' ';
    const char *article = *words && strchr("aeiou", *words) ? "an" : "a";
    item->one =
        item->one ? item->one : bt_arena_adopt(reader->arena, bt_format("%s %s", article, words));
    item->many = item->many ? item->many : bt_arena_adopt(reader->arena, bt_format("%ss", words));
    item->use = read_item_ability(reader, species, fields->use);
    item->thrown = read_item_ability(reader, species, fields->thrown);
    add_mention(reader, species, KIND_STATUS, bt_json_field(json, "held"));
    if (species->glyph && (*species->glyph <= ' ' || *species->glyph > '~'))
        bt_error(reader->diagnostics, bt_json_field(json, "glyph")->at,
                 "an item's \"glyph\" must be one ASCII character");
    species->glyph = species->glyph ? species->glyph : "*";
}

void mention_items(const SpeciesReader *reader, Species *species)
{
    for (BtNodeId node = 0; node < bt_tree_node_count(reader->tree); node++)
        add_mention(reader, species, KIND_ITEM, bt_node_field(reader->tree, node, "item"));
    BtJson name = {.type = BT_JSON_STRING};
    for (BtExpr cursor = 0;
         (name.text = bt_next_text_argument(reader->tree, "carries", &cursor, &name.at));)
        add_mention(reader, species, KIND_ITEM,
                    bt_arena_adopt(reader->arena, bt_duplicate(&name, 1, sizeof name)));
}

static void read_lists(const SpeciesReader *reader, CreatureFields *fields)
{
    Species *species = &fields->species;
    BtArena *arena = reader->arena;
    BtDiagnostics *diagnostics = reader->diagnostics;
    species->enemies = read_words(fields->enemies, "a faction in \"enemies\"", arena, diagnostics);
    species->tags = read_words(fields->tags, "a word in \"tags\"", arena, diagnostics);
    species->shows = read_words(fields->shows, "a key in \"shows\"", arena, diagnostics);
    check_shows(reader, fields->shows);
    species->carries = read_item_list(fields->carries, arena, diagnostics);
    EACH_OF (name, fields->carries)
        add_mention(reader, species, KIND_ITEM, name);
    species->depths = read_depths(fields->depth, diagnostics);
    species->abilities = read_abilities(reader, species, fields->abilities);
    read_triggers(reader, species, fields->on);
}

static Species *read_section(const SpeciesReader *reader, Kind kind, const char *name,
                             const BtJson *json)
{
    CreatureFields *fields = bt_arena_allocate(reader->arena, 1, sizeof *fields);
    Species *species = &fields->species;
    *species = (Species){kind, name, .about = "", .solid = true, .tree = reader->tree};
    // What another kind has no field for is as a plain creature has it.
    bt_fields_read(NULL, creature_params, "", fields, reader->diagnostics);
    char *owner = bt_format("\"%s\"", kind_names[kind]);
    bt_fields_read(json, kind_sections[kind].fields, owner, fields, reader->diagnostics);
    free(owner);
    const BtJson *body = kind == KIND_STATUS ? read_status(reader, fields) : json;
    if (kind == KIND_OBJECT)
        finish_object(reader, fields);
    if (kind == KIND_ITEM)
        finish_item(reader, fields, json);
    read_lists(reader, fields);
    check_sense(species, body, reader->diagnostics);

    if (!species->glyph)
        species->glyph = bt_arena_adopt(reader->arena, bt_format("%.*s", glyph_length(name), name));
    species->has_faction = species->faction != NULL;
    if (!species->has_faction)
        species->faction = name;
    if (!bt_json_field(body, "ranged"))
        species->ranged.range = 0;
    add_mention(reader, species, KIND_CREATURE, bt_json_field(body, "summons"));
    add_mention(reader, species, KIND_ITEM, bt_json_field(bt_json_field(body, "ranged"), "uses"));
    species->cone_cosine = cone_cosine(species->senses.cone);
    // A pack, or a value on a blackboard, may be one of these, so a save must know them.
    bt_registry_text(reader->registry, species->name);
    bt_registry_text(reader->registry, species->faction);
    return species;
}

/* A file with none of the fields is a creature with a plain body. */
static Kind kind_of_file(const BtJson *file, BtDiagnostics *diagnostics)
{
    Kind found = KIND_CREATURE;
    for (Kind kind = KIND_OBJECT; kind < KIND_COUNT; kind++) {
        const BtJson *section = bt_json_field(file, kind_names[kind]);
        if (section && bt_json_field(file, kind_names[found]))
            bt_error(diagnostics, section->name_at,
                     "a file describes one thing, so it cannot have both \"%s\" and \"%s\"",
                     kind_names[found], kind_names[kind]);
        found = section ? kind : found;
    }
    const BtJson *root = bt_json_field(file, "root");
    if (root && found > KIND_OBJECT)
        bt_error(diagnostics, root->name_at, "only a creature or an object has a tree");
    return found;
}

Species *species_read(const SpeciesReader *reader, const BtJson *file)
{
    const Kind kind = kind_of_file(file, reader->diagnostics);
    const BtJson *section = bt_json_field(file, kind_names[kind]);
    const char *name = bt_arena_adopt(reader->arena, path_stem(file->at.path));
    Species *species = read_section(reader, kind, name, section);
    species->about = bt_json_text(file, "about");
    check_performances(reader, species);
    if (reader->tree)
        mention_items(reader, species);
    // Otherwise every variant that somebody tries out would turn up in the dungeon.
    const BtJson *depth = bt_json_field(section, "depth");
    if (depth && depth->at.path != file->at.path)
        species->depths = (Depths){0};
    return species;
}

void creature_wear(Species *species)
{
    species->name = "player";
    species->glyph = "@";
    species->role = ROLE_PLAYER;
    species->faction = species->has_faction ? species->faction : species->name;
    species->asleep = false;
    species->is_worn = true;
}

Species *creature_player(BtRegistry *registry, BtArena *arena)
{
    BtDiagnostics *none = bt_diagnostics_create();
    Species *player = read_section(&(SpeciesReader){registry, arena, .diagnostics = none},
                                   KIND_CREATURE, "player", NULL);
    bt_diagnostics_destroy(none);
    player->about = "That is you.";
    player->glyph = "@";
    player->role = ROLE_PLAYER;
    player->hp = 20;
    player->regen = 10;
    player->attack.damage = 3;
    player->senses.sight = 20;
    player->can = 1U << SKILL_OPEN_DOORS;

    return player;
}
