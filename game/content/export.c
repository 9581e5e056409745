#include "game/content/export.h"

#include "game/content/map.h"
#include "game/sim/world/items.h"

#include <cJSON.h>
#include <string.h>

typedef struct {
    char glyph[4];
    char *entry; // as JSON
} Symbol;

typedef BT_LIST(Symbol) Symbols;

static void add_blackboard(cJSON *entry, World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    cJSON *board = cJSON_CreateObject();
    for (BtKey key = 1; agent.tree && key <= bt_tree_own_key_count(agent.tree); key++) {
        // What the tree wrote for itself, it will write again.
        const BtBelief belief = bt_board_get(&agent, key);
        if (belief.source != BT_SOURCE_OUTSIDE || belief.value.kind == BT_ENTITY)
            continue;
        char *value = bt_value_to_json(world->cast->registry, belief.value);
        cJSON_AddRawToObject(board, bt_key_name(agent.tree, key), value);
        free(value);
    }
    if (board->child)
        cJSON_AddItemToObject(entry, "blackboard", board);
    else
        cJSON_Delete(board);
}

static void add_actor(cJSON *entry, World *world, Actor *actor)
{
    const Species *species = world->cast->species[actor->species];
    if (!is_player(world, actor) || species->body.creature.is_worn) {
        char *name = path_stem(bt_tree_file_path(species->tree, 0));
        cJSON_AddStringToObject(entry, kind_names[species->kind], name);
        cJSON_AddStringToObject(entry, "facing", direction_names[actor->facing]);
        free(name);
    }
    if (actor->name)
        cJSON_AddStringToObject(entry, "name", actor_name(world, actor));
    if (actor->hp != species->body.hp)
        cJSON_AddNumberToObject(entry, "hp", actor->hp);
    if (actor->pack != bt_symbol(species->faction))
        cJSON_AddStringToObject(entry, "pack",
                                bt_registry_text_of(world->cast->registry, actor->pack));
    if ((actor->body == BODY_ASLEEP) != species->body.asleep)
        cJSON_AddBoolToObject(entry, "asleep", !species->body.asleep);
    Actor as_new = *actor;
    stock_as_new(world, &as_new);
    if (memcmp(actor->carried, as_new.carried, sizeof actor->carried) != 0) {
        cJSON *carries = cJSON_AddArrayToObject(entry, "carries");
        EACH_ITEM (item, world->cast) {
            for (int i = 0; i < actor->carried[item]; i++)
                cJSON_AddItemToArray(carries, cJSON_CreateString(item_of(world, item)->name));
        }
    }
    add_blackboard(entry, world, actor);
}

static char *entry_for(World *world, Cell cell, Actor *actor)
{
    const Tile *tile = level_tile(world_level(world), cell);
    const Terrain terrain = level_terrain(world_level(world), cell);
    cJSON *entry = cJSON_CreateObject();
    if (actor)
        add_actor(entry, world, actor);
    const Actor *underfoot = world_next_object(world, cell, NULL);
    if (underfoot && actor && !is_object(world, actor))
        cJSON_AddStringToObject(entry, "object", species_of(world, underfoot)->name);
    if (tile->pile.count > 0) {
        cJSON_AddStringToObject(entry, "item", item_of(world, tile->pile.item)->name);
        cJSON_AddNumberToObject(entry, "count", tile->pile.count);
    }
    if (tile->pile.is_owned)
        cJSON_AddTrueToObject(entry, "owned");
    if (terrain != TERRAIN_FLOOR)
        cJSON_AddStringToObject(entry, "terrain", terrain_names[terrain]);
    if (tile->is_dark)
        cJSON_AddTrueToObject(entry, "dark");
    char *text = cJSON_PrintUnformatted(entry);
    cJSON_Delete(entry);
    return text;
}

static bool is_taken(const Symbols *symbols, char letter)
{
    for (int i = 0; i < symbols->count; i++) {
        if (symbols->items[i].glyph[0] == letter)
            return true;
    }
    return letter <= ' ' || strchr("#.+'=~<>;\"\\\177", letter);
}

/* The glyph that it would like, if that is free; then any letter; then one from further afield. */
static void pick_glyph(const Symbols *symbols, Symbol *symbol, char liked)
{
    char spare = 'A';
    while (spare <= 'z' && is_taken(symbols, spare))
        spare++;
    const int code = 0x4e00 + symbols->count;
    if (!is_taken(symbols, liked) || spare <= 'z')
        symbol->glyph[0] = (char)(is_taken(symbols, liked) ? spare : liked);
    else
        memcpy(symbol->glyph,
               (const char[]){(char)(0xe0 | code >> 12), (char)(0x80 | (code >> 6 & 0x3f)),
                              (char)(0x80 | (code & 0x3f))},
               3);
}

static void add_cell(BtText *rows, Symbols *symbols, World *world, Cell cell)
{
    const Tile *tile = level_tile(world_level(world), cell);
    const Terrain terrain = level_terrain(world_level(world), cell);
    Actor *player = world_player(world);
    const bool has_player = player && player->body != BODY_DEAD && same_cell(player->at, cell);
    Actor *actor = has_player ? player : world_actor_at(world, cell);
    actor = actor ? actor : world_next_object(world, cell, NULL);
    if ((terrain == TERRAIN_WALL && !actor) ||
        (!actor && tile->pile.count == 0 && !tile->is_dark && terrain != TERRAIN_BROKEN_DOOR &&
         terrain < TERRAIN_LOCKED_DOOR)) {
        bt_text_format(rows, "%c", terrain_info[terrain].glyph);
        return;
    }
    Symbol symbol = {.entry = entry_for(world, cell, actor)};
    int index = 0;
    while (index < symbols->count && (has_player || symbols->items[index].glyph[0] == '@' ||
                                      strcmp(symbols->items[index].entry, symbol.entry) != 0))
        index++;
    if (index == symbols->count) {
        const char liked = (char)(actor                  ? actor_glyph(world, actor)[0]
                                  : tile->pile.count > 0 ? item_of(world, tile->pile.item)->glyph[0]
                                                         : ',');
        pick_glyph(symbols, &symbol, (char)(liked == '@' && !has_player ? ' ' : liked));
        *BT_PUSH(*symbols) = symbol;
    } else {
        cJSON_free(symbol.entry);
    }
    bt_text_add(rows, symbols->items[index].glyph);
}

static void add_feuds(BtText *text, const ContentStore *content)
{
    for (int i = 0; i < content->feuds.count; i++) {
        cJSON *pair = cJSON_CreateStringArray(
            (const char *[]){content->feuds.items[i].one, content->feuds.items[i].other}, 2);
        char *printed = cJSON_PrintUnformatted(pair);
        bt_text_format(text, "%s%s%s", i == 0 ? "  \"feuds\": [" : ", ", printed,
                       i + 1 == content->feuds.count ? "],\n" : "");
        cJSON_free(printed);
        cJSON_Delete(pair);
    }
}

static void add_creature_files(BtText *text, const Paths *files)
{
    if (!files || files->count == 0)
        return;
    cJSON *list = cJSON_CreateStringArray((const char *const *)files->items, files->count);
    char *printed = cJSON_Print(list);
    bt_text_format(text, "  \"creatures\": %s,\n", printed);
    cJSON_free(printed);
    cJSON_Delete(list);
}

char *map_export(World *world, const ContentStore *content, const Paths *creature_files)
{
    const Level *level = world_level(world);
    const Tiers *tiers = &world->tiers;
    BtText text = {0};
    Symbols symbols = {0};
    bt_text_format(&text, "{\n  \"hour\": %d,\n", world_hour(world));
    if (tiers->near > 0)
        bt_text_format(&text, "  \"tiers\": { \"near\": %d, \"far\": %d, \"every\": %d },\n",
                       tiers->near, tiers->far, tiers->every);
    add_creature_files(&text, creature_files);
    add_feuds(&text, content);
    bt_text_add(&text, "  \"rows\": [\n");
    for (int y = 0; y < level->height; y++) {
        bt_text_add(&text, "    \"");
        for (int x = 0; x < level->width; x++)
            add_cell(&text, &symbols, world, cell_at(x, y));
        bt_text_add(&text, y + 1 < level->height ? "\",\n" : "\"\n");
    }
    bt_text_add(&text, "  ],\n  \"legend\": {\n");
    for (int i = 0; i < symbols.count; i++) {
        bt_text_format(&text, "    \"%s\": %s%s\n", symbols.items[i].glyph, symbols.items[i].entry,
                       i + 1 < symbols.count ? "," : "");
        cJSON_free(symbols.items[i].entry);
    }
    bt_text_add(&text, "  }\n}\n");
    free(symbols.items);
    if (symbols.count > MAX_LEGEND_ENTRIES)
        bt_text_release(&text);
    return text.chars;
}
