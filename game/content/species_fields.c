#include "game/content/species_fields.h"

#include "game/content/effect_reader.h"
#include "game/content/species_reader.h"

static const char *const color_names[] = {
    "white", "gray", "red", "orange", "brown", "yellow", "green", "cyan", "blue", "magenta", NULL,
};
static const char *const role_names[] = {"monster", "pet", "npc", NULL};
static const char *const skill_names[] = {
    "open_doors", "bash_doors", "see_in_dark", "leave_no_scent", "step_softly", "fly", NULL};

#define PERCENT(field, ...) BT_INTEGER(AwarenessRules, field, .max = MAX_AWARENESS, __VA_ARGS__)

static const BtParam awareness_params[] = {
    PERCENT(rise, .fallback = "0",
            .doc = "Awareness gained per turn while an adjacent enemy is in sight. Distance lowers "
                   "the gain, and darkness halves it. 0 means noticing at once."),
    PERCENT(drain, .fallback = "3", .doc = "Awareness lost each turn with no enemy in sight."),
    PERCENT(suspicious, .fallback = "30", .doc = "The awareness at which it becomes suspicious."),
    PERCENT(calm, .fallback = "10", .doc = "The awareness at which it becomes unaware again."),
    PERCENT(alert, .fallback = "70",
            .doc = "The awareness at which it becomes alert. Its `enemy` key is set only while it "
                   "is alert."),
    PERCENT(relax, .fallback = "40",
            .doc = "The awareness at which it drops from alert to suspicious."),
    {0},
};

static const BtParam senses_params[] = {
    BT_INTEGER(Senses, sight, .fallback = "8", .max = MAX_SIGHT,
               .doc = "How many steps it sees. 0 is blind."),
    BT_INTEGER(Senses, cone, .fallback = "360", .min = 1, .max = 360,
               .doc = "How wide it sees, in degrees."),
    BT_INTEGER(Senses, hearing, .fallback = "10", .max = MAX_HEARING,
               .doc =
                   "The distance, in steps, at which it can hear a thrown stone land. 0 is deaf."),
    BT_INTEGER(Senses, smell, .fallback = "0", .max = TRAIL_LENGTH,
               .doc = "The age, in turns, of the oldest scent trail that it can follow."),
    BT_INTEGER(Senses, memory, .fallback = "20",
               .doc = "How many turns it remembers an enemy, a noise or a blow."),
    BT_FLAG(Senses, all, .fallback = "false",
            .doc = "It perceives the whole level while it is awake."),
    BT_PARAM(Senses, awareness, BT_PARAM_GROUP, .fields = awareness_params,
             .doc = "Gradual noticing, on a scale of 0 to 100."),
    {0},
};

static const BtParam attack_params[] = {
    BT_INTEGER(Melee, damage, .fallback = "2", .max = MAX_HP,
               .doc = "The damage of one blow. It is tripled if the victim is asleep, or is still "
                      "unaware and has a `senses.awareness.rise` above 0."),
    BT_INTEGER(Melee, windup, .fallback = "0", .max = 1000,
               .doc = "Turns between aiming a blow and landing it."),
    BT_INTEGER(Melee, stun, .fallback = "0", .max = 1000,
               .doc = "How many turns the victim loses."),
    EVENT_TAGS(Melee),
    {0},
};

static const BtParam ranged_params[] = {
    BT_INTEGER(Ranged, damage, .fallback = "2", .max = MAX_HP, .doc = "The damage of each shot."),
    BT_INTEGER(Ranged, range, .fallback = "6", .min = 1, .max = MAX_SIGHT,
               .doc = "How many steps a shot can reach."),
    BT_INTEGER(Ranged, burst, .fallback = "1", .min = 1, .max = 1000,
               .doc = "How many shots one `shoot` fires, one each turn."),
    BT_STRING(Ranged, uses, .content = CONTENT_ITEM, .doc = "The item that each shot uses up."),
    EVENT_TAGS(Ranged),
    {0},
};

#define WORDS(field, what, text)                                                            \
    BT_PARAM(SpeciesFields, field, BT_PARAM_JSON,                                           \
             .schema = "{'type': 'array', 'items': {'type': 'string'}}", .content = (what), \
             .doc = (text))

/* Declares a field that only creatures have, or only objects. */
#define FIELD_OF(part, field, param_kind, ...)                                            \
    {                                                                                     \
        .name = #field, .kind = (param_kind), .offset = offsetof(BodyTraits, part.field), \
        __VA_ARGS__                                                                       \
    }

// Fields that several kinds share. Stats and each kind's traits struct start at offset 0 of a
// Species, so an offset within one of them is also an offset within the Species.
#define GLYPH                                                                                      \
    BT_STRING(Species, glyph,                                                                      \
              .doc = "The character that is drawn on the map. The default is the first letter of " \
                     "the name.")
#define COLOR                                                              \
    BT_CHOICE(Species, color, .choices = color_names, .fallback = "white", \
              .doc = "The color of the glyph.")
#define TAGS                      \
    WORDS(tags, BT_CONTENT_PLAIN, \
          "A list of words that expressions can test for, as in `has(enemy, 'word')`.")
#define SHOWS                                                                                     \
    WORDS(shows, BT_CONTENT_KEY,                                                                  \
          "The blackboard keys that others can read, as in `enemy.key`, while they perceive the " \
          "keys' owner.")
#define ENEMIES                      \
    WORDS(enemies, BT_CONTENT_PLAIN, \
          "A list of factions that it is hostile to. They are hostile to it in return.")
#define ARMOR                                                \
    BT_INTEGER(Stats, armor, .fallback = "0", .max = MAX_HP, \
               .doc = "Subtracted from all damage that it takes.")
#define SPEED                                                               \
    BT_INTEGER(Stats, speed, .fallback = "100", .min = 1, .max = MAX_SPEED, \
               .doc = "100 is the player's pace; at 200 it acts twice in a turn.")
#define ATTACK                                                       \
    BT_PARAM(Stats, attack, BT_PARAM_GROUP, .fields = attack_params, \
             .doc = "The melee blow that the `attack` node strikes.")
#define RANGED                                                                                     \
    BT_PARAM(Stats, ranged, BT_PARAM_GROUP, .fields = ranged_params,                               \
             .doc = "The shots that the `shoot` node fires. Without this field, the creature has " \
                    "no ranged attack of its own.")
#define SENSES                                                       \
    BT_PARAM(Stats, senses, BT_PARAM_GROUP, .fields = senses_params, \
             .doc = "Its sight, hearing, smell and memory.")
#define CAN \
    BT_PARAM(Stats, can, BT_PARAM_CHOICE_SET, .choices = skill_names, .doc = "A list of skills.")
#define WALKS_ON                                                                               \
    BT_PARAM(Stats, walks_on, BT_PARAM_CHOICE_SET, .choices = terrain_names,                   \
             .doc = "The terrains that it can enter, in place of the usual ones. It passes a " \
                    "listed door without opening it.")
#define EXPRESSION(field, kinds, text)                                                \
    BT_PARAM(Stats, field, BT_PARAM_JSON, .holds = (kinds), .takes = "an expression", \
             .schema = "{'type': ['string', 'number', 'boolean']}", .doc = (text))
#define STEP_COST                                                                              \
    EXPRESSION(step_cost, BT_KINDS(BT_NUMBER),                                                 \
               "The pathfinding cost of entering the cell `it`, at least 1. If the result is " \
               "unset, the cell is forbidden. The default is `1 + danger(it)`.")
#define HOSTILE                                                                           \
    EXPRESSION(hostile, BT_ANY_KIND,                                                      \
               "Tested for each other creature, `it`. If true, `it` is an enemy of this " \
               "creature. If false, their factions decide.")
#define OFFERS(text) ABILITIES(SpeciesFields, offers, CONTENT_OFFER, text)
#define RULES                                                                                     \
    EFFECT_RULES(                                                                                 \
        SpeciesFields, incoming,                                                                  \
        "Rules that change the effects, such as damage, that this creature or object receives."), \
        EFFECT_RULES(SpeciesFields, outgoing,                                                     \
                     "Rules that change the effects, such as damage, that this creature or "      \
                     "object applies to others.")
#define CARRIES                                                               \
    BT_PARAM(SpeciesFields, carries, BT_PARAM_JSON, .schema = CARRIES_SCHEMA, \
             .takes = "a list of names", .content = CONTENT_ITEM,             \
             .doc = "A list of the items that it starts with.")
#define DEPTH                                                                               \
    BT_PARAM(SpeciesFields, depth, BT_PARAM_JSON, .schema = DEPTH_SCHEMA,                   \
             .doc = "The dungeon levels on which it appears: one level number, or a range " \
                    "written as [first, last].")

const BtParam creature_params[] = {
    GLYPH,
    COLOR,
    BT_CHOICE(BodyTraits, role, .choices = role_names, .fallback = "monster",
              .doc = "Monsters are hostile to the player and to pets."),
    BT_STRING(Species, faction,
              .doc = "Creatures of one faction are friends, and share their `pack.` blackboard "
                     "keys. The default faction is the creature's own name."),
    ENEMIES,
    HOSTILE,
    TAGS,
    SHOWS,
    BT_INTEGER(BodyTraits, hp, .fallback = "10", .min = 1, .max = MAX_HP,
               .doc = "Its full health."),
    BT_INTEGER(
        BodyTraits, regen, .fallback = "0",
        .doc = "How many turns the creature takes to regain one point of health. 0 means never."),
    ARMOR,
    SPEED,
    ATTACK,
    RANGED,
    ABILITIES(SpeciesFields, abilities, CONTENT_ABILITY,
              "The abilities that the `perform` node can use."),
    OFFERS("Abilities that others can ask this creature to use, such as a trade. The player "
           "chooses one from a menu."),
    TRIGGERS(SpeciesFields),
    RULES,
    SENSES,
    CAN,
    WALKS_ON,
    STEP_COST,
    CARRIES,
    WORDS(statuses, CONTENT_STATUS,
          "A list of the statuses that it starts with. They have no time limit."),
    BT_FLAG(BodyTraits, asleep, .fallback = "false", .doc = "Starts asleep."),
    BT_FLAG(BodyTraits, fixed, .fallback = "false", .doc = "Never moves, and cannot be moved."),
    DEPTH,
    FIELD_OF(creature, group, BT_PARAM_INTEGER, .fallback = "1", .min = 1, .max = 20,
             .doc = "How many are found together in the dungeon."),
    FIELD_OF(creature, summons, BT_PARAM_STRING, .content = CONTENT_CREATURE,
             .doc = "The kind of creature that the `summon` node creates."),
    {0},
};

const BtParam object_params[] = {
    GLYPH,
    COLOR,
    BT_FLAG(BodyTraits, solid, .fallback = "true",
            .doc = "A solid object stops creatures and missiles, but not sight. Any other object "
                   "can be walked onto."),
    FIELD_OF(object, hidden, BT_PARAM_FLAG, .fallback = "false",
             .doc = "A hidden object is not solid, and nobody perceives it. Only the debugger's "
                    "overlay draws it."),
    FIELD_OF(object, light, BT_PARAM_JSON, .holds = BT_KINDS(BT_NUMBER),
             .takes = "a whole number, or an expression",
             .schema = "{'type': ['integer', 'string']}", .max = MAX_RADIUS,
             .doc = "How many steps its light reaches, up to 20. An object that has this field is "
                    "visible in the dark."),
    FIELD_OF(object, danger, BT_PARAM_JSON, .holds = BT_KINDS(BT_NUMBER),
             .takes = "a number, or an expression", .schema = "{'type': ['number', 'string']}",
             .doc = "How many extra steps a creature will walk to avoid this object's cell. In an "
                    "expression, `it` is that creature. The default is 0."),
    OFFERS("Abilities that others can use, from beside the object or on it."),
    ABILITIES(SpeciesFields, abilities, CONTENT_ABILITY,
              "The abilities that the `perform` node can use, if the object has a tree."),
    TRIGGERS(SpeciesFields),
    RULES,
    TAGS,
    SHOWS,
    BT_INTEGER(BodyTraits, hp, .min = 1, .max = MAX_HP,
               .doc = "Its health. Without this, it takes no damage."),
    ARMOR,
    BT_STRING(Species, faction,
              .doc = "The object's faction. It decides who counts as an enemy or a friend in the "
                     "`hits` field of the object's abilities."),
    ENEMIES,
    SENSES,
    CARRIES,
    DEPTH,
    {0},
};

const BtParam replaced_stat_params[] = {
    BT_STRING(Stats, glyph, .doc = ""), ARMOR, SPEED, ATTACK, RANGED, SENSES, WALKS_ON, {0},
};

const BtParam overlay_params[] = {
    GLYPH,
    BT_STRING(Species, faction, .doc = "Its bearer takes the side of that faction's creatures."),
    ENEMIES,
    ARMOR,
    SPEED,
    ATTACK,
    RANGED,
    SENSES,
    CAN,
    WALKS_ON,
    STEP_COST,
    HOSTILE,
    TAGS,
    TRIGGERS(SpeciesFields),
    RULES,
    {0},
};

static const BtParam looks_params[] = {
    BT_STRING(Looks, creature, .content = CONTENT_CREATURE, .doc = "A creature's name."),
    BT_STRING(Looks, item, .content = CONTENT_ITEM, .doc = "An item's name."),
    {0},
};

static const BtParam status_params[] = {
    BT_CHOICE(Species, color, .choices = color_names, .fallback = "white",
              .doc = "The colour of its name on the screen."),
    BT_PARAM(SpeciesFields, creature, BT_PARAM_JSON, .fields = overlay_params,
             .takes = "some of a creature's fields",
             .doc = "Changes to the creature that has the status. `can`, `tags`, `on`, `incoming` "
                    "and `outgoing` add to that creature's fields, and other fields override them. "
                    "`enemies` applies only together with `faction`."),
    BT_PARAM(SpeciesFields, looks_like, BT_PARAM_GROUP, .fields = looks_params,
             .doc = "A disguise. Everybody else perceives whoever has the status as this creature "
                    "or item."),
    BT_STRING(SpeciesFields, start_text,
              .doc = "The log's text when a creature gains the status. The default is \"is now\" "
                     "and the status's name."),
    BT_STRING(SpeciesFields, end_text,
              .doc = "The log's text when the status ends. The default is \"is no longer\" and the "
                     "status's name."),
    TAGS,
    TRIGGERS(SpeciesFields),
    {0},
};

#define ITEM_ABILITY(field, text)                                                                  \
    BT_PARAM(SpeciesFields, field, BT_PARAM_JSON, .fields = ability_params, .takes = "an ability", \
             .doc = (text))

static const BtParam item_params[] = {
    BT_STRING(Species, glyph, .doc = "One ASCII character; `*` if left out."),
    COLOR,
    BT_STRING(ItemTraits, one,
              .doc = "The words for one such item, as in \"a stone\". The default is made from the "
                     "item's name."),
    BT_STRING(ItemTraits, many,
              .doc = "The word for several such items, as in \"stones\". The default is made from "
                     "the item's name."),
    WORDS(tags, BT_CONTENT_PLAIN,
          "A list of words. These have a built-in meaning: `food`, `drink`, `missile`, `unlocks`, "
          "`quest`, `treasure` and `conspicuous`."),
    ITEM_ABILITY(
        use, "What the item does to whoever uses it. The user counts as the doer of the effects."),
    ITEM_ABILITY(thrown, "What the item does where it lands after a throw. The thrower counts as "
                         "the doer of the effects."),
    BT_FLAG(ItemTraits, lands, .fallback = "false",
            .doc = "The item is not used up when it is thrown."),
    BT_STRING(ItemTraits, held, .content = CONTENT_STATUS,
              .doc = "A status that a creature has for as long as it carries the item."),
    BT_PARAM(ItemTraits, ranged, BT_PARAM_GROUP, .fields = ranged_params,
             .doc = "Lets whoever carries it shoot."),
    BT_INTEGER(ItemTraits, light, .fallback = "0", .max = MAX_RADIUS, .doc = "How far it shines."),
    BT_INTEGER(ItemTraits, worth, .fallback = "0",
               .doc = "The item's value. Thieves take the most valuable item. Lists of items, such "
                      "as the inventory, start with the cheapest."),
    BT_INTEGER(ItemTraits, bulk, .fallback = "1", .max = MAX_STACK,
               .doc = "How much room each one takes in the player's pack."),
    BT_INTEGER(ItemTraits, starts, .fallback = "0", .max = MAX_STACK,
               .doc = "How many the player starts with. This works only if the item's file is in a "
                      "`things` folder."),
    DEPTH,
    BT_INTEGER(ItemTraits, count, .fallback = "1", .min = 1, .max = MAX_STACK,
               .doc = "How many are in a pile in the dungeon."),
    BT_INTEGER(ItemTraits, odds, .fallback = "100", .max = 300,
               .doc = "How many piles appear per hundred levels within its `depth`."),
    {0},
};

const BtParam kind_sections[] = {
    [KIND_CREATURE] = {.name = "creature", .fields = creature_params, .doc = "A creature"},
    [KIND_OBJECT] = {.name = "object", .fields = object_params, .doc = "An object"},
    [KIND_STATUS] = {.name = "status", .fields = status_params, .doc = "A status"},
    [KIND_ITEM] = {.name = "item", .fields = item_params, .doc = "An item"},
    [KIND_COUNT] = {0},
};
