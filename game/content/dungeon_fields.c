#include "game/content/dungeon_file.h"

#define NAMES(field, draw_kind, named, what)                                                \
    {                                                                                       \
        .name = (field), .kind = BT_PARAM_JSON, .offset = offsetof(Draw, names[draw_kind]), \
        .schema = "{'type': ['string', 'array'], 'items': {'type': 'string'}}",             \
        .takes = "a name, or a list of names", .content = (named), .doc = (what)            \
    }

const BtParam draw_params[] = {
    NAMES("creature", DRAW_CREATURE, CONTENT_CREATURE,
          "The creatures to draw from, with equal odds. A name that is listed twice is twice as "
          "likely. A name may refer to a list in the dungeon's `tables`."),
    NAMES("object", DRAW_OBJECT, CONTENT_OBJECT,
          "The objects to draw from. A solid one is placed where it blocks no passage."),
    NAMES("item", DRAW_ITEM, CONTENT_ITEM, "The items to draw from."),
    NAMES("piece", DRAW_PIECE, BT_CONTENT_PLAIN,
          "The prebuilt rooms to draw from. Each is a map in `pieces/` beside the dungeon's file, "
          "or in `maps/pieces/` beside a folder of creatures. A level has room for two, and each "
          "appears at most once in a game."),
    BT_INTEGER(Draw, times, .fallback = "1", .max = 100, .doc = "How many draws to make."),
    BT_INTEGER(Draw, odds, .fallback = "100", .max = 100,
               .doc = "The percent chance that each draw is made."),
    BT_INTEGER(Draw, count, .min = 1, .max = MAX_STACK,
               .doc = "How many creatures or items each draw places. The default is the creature's "
                      "`group` or the item's `count`."),
    BT_INTEGER(Draw, asleep, .fallback = "33", .max = 100,
               .doc = "The percent chance that a group of monsters is asleep."),
    BT_FLAG(Draw, once, .fallback = "false",
            .doc = "Never draws anything that this game has already drawn."),
    BT_CHOICE(Draw, near, .fallback = "anywhere",
              .choices = ((const char *const[]){"anywhere", "entrance", "exit", NULL}),
              .doc = "Where on the level to place what is drawn. With `anywhere`, creatures start "
                     "at least 10 steps from the entrance."),
    BT_STRING(Draw, note, .doc = "Free text for readers."),
    {0},
};

#define DRAWS(type, field, what)                                                            \
    BT_PARAM(type, field, BT_PARAM_JSON, .fields = draw_params,                             \
             .schema = "{'type': 'array', 'items': '$fields'}", .takes = "a list of draws", \
             .doc = (what))

const BtParam level_plan_params[] = {
    BT_STRING(LevelPlan, title,
              .doc = "Shown at the top of the screen, and in the recap at the end of the game."),
    BT_STRING(LevelPlan, intro, .doc = "Shown when the player first arrives on this level."),
    BT_CHOICE(LevelPlan, layout, .fallback = "rooms",
              .choices = ((const char *const[]){"rooms", "caves", NULL}),
              .doc = "Rooms and passages, or caves with a few rooms."),
    BT_INTEGER(LevelPlan, dark, .fallback = "0", .max = 100,
               .doc = "Roughly what percentage of the level is dark."),
    BT_INTEGER(LevelPlan, ajar, .fallback = "33", .max = 100,
               .doc = "The percentage of doors that start open."),
    BT_INTEGER(LevelPlan, water, .fallback = "2", .max = 20, .doc = "How many pools it has."),
    BT_INTEGER(LevelPlan, grass, .fallback = "2", .max = 20,
               .doc = "How many patches of tall grass."),
    DRAWS(LevelPlan, stock, "What is placed on the level."),
    {0},
};

const BtParam dungeon_params[] = {
    {.name = "$schema",
     .kind = BT_PARAM_STRING,
     .offset = offsetof(Dungeon, schema),
     .doc = "Lets an editor complete and check this file."},
    BT_STRING(Dungeon, title, .doc = "Its name."),
    BT_STRING(Dungeon, intro, .doc = "Shown when it opens."),
    BT_PARAM(Dungeon, creatures, BT_PARAM_JSON,
             .schema = "{'type': 'array', 'items': {'type': 'string'}}",
             .doc = "The same as a map's field of this name."),
    BT_PARAM(Dungeon, feuds, BT_PARAM_JSON,
             .schema =
                 "{'type': 'array', 'items': {'type': 'array', 'minItems': 2, 'maxItems': 2}}",
             .doc = "The same as a map's field of this name."),
    BT_INTEGER(Dungeon, pack, .fallback = "0", .max = 10000,
               .doc = "How much `bulk` the player can carry. 0 means no limit."),
    BT_PARAM(Dungeon, tables, BT_PARAM_JSON,
             .schema = "{'type': 'object', 'additionalProperties': {'type': 'array', 'items': "
                       "{'type': 'string'}}}",
             .takes = "an object of lists of names", .content = CONTENT_CREATURE,
             .names = BT_CONTENT_LABEL,
             .doc = "Named lists of names. A draw (a random choice of what to place) can refer to "
                    "a list by its name."),
    DRAWS(Dungeon, every_level,
          "Draws (random choices of what to place) that are made on every level."),
    {.name = "levels",
     .kind = BT_PARAM_JSON,
     .offset = offsetof(Dungeon, levels_json),
     .required = true,
     .fields = level_plan_params,
     .schema = "{'type': 'array', 'items': '$fields'}",
     .takes = "a list of levels",
     .doc = "The levels, from the top down. There must be 2 to 32."},
    {0},
};
