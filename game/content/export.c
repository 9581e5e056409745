#include "game/content/map.h"

#include "ai/base/json_writer.h"
#include "game/sim/world/body.h"
#include "game/sim/world/items.h"

#include <string.h>

typedef struct {
    char glyph[4];
    char *entry; // as JSON
} Symbol;

typedef BT_LIST(Symbol) Symbols;

static void add_blackboard(BtText *out, World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    int count = 0;
    for (BtKey key = 1; agent.tree && key <= bt_tree_own_key_count(agent.tree); key++) {
        // Skip keys that the tree wrote itself, since it will write them again.
        const BtBelief belief = bt_board_get(&agent, key);
        if (belief.source != BT_SOURCE_OUTSIDE || belief.value.kind == BT_ENTITY)
            continue;
        if (count++ == 0)
            bt_put_open(out, "blackboard", '{');
        bt_put_owned(out, bt_key_name(agent.tree, key),
                     bt_value_to_json(world->cast->registry, belief.value));
    }
    if (count > 0)
        bt_put_close(out, '}');
}

/* A map cannot give a temporary status, so only permanent ones are written. */
static void add_lasting_statuses(BtText *out, const World *world, const Actor *actor)
{
    const Words usual = traits_of(world, actor)->statuses;
    const char *names[MAX_STATUSES];
    int count = 0;
    bool is_usual = true;
    for (int i = 0; i < actor->status_count; i++) {
        names[count] = world->cast->species[actor->statuses[i].species]->name;
        if (actor->statuses[i].until == FOREVER)
            is_usual &= words_have(usual, names[count++]);
    }
    if (is_usual && count == usual.count)
        return;
    bt_put_open(out, "statuses", '[');
    for (int i = 0; i < count; i++)
        bt_put_text(out, NULL, names[i]);
    bt_put_close(out, ']');
}

static void add_actor(BtText *out, World *world, Actor *actor)
{
    const Species *species = world->cast->species[actor->species];
    if (!is_player(world, actor) || species->body.creature.is_worn) {
        char *name = path_stem(bt_tree_file_path(species->tree, 0));
        bt_put_text(out, kind_names[species->kind], name);
        bt_put_text(out, "facing", direction_names[actor->facing]);
        free(name);
    }
    if (actor->name)
        bt_put_text(out, "name", actor_name(world, actor));
    if (actor->hp != species->body.hp)
        bt_put_number(out, "hp", actor->hp);
    if (actor->pack != bt_symbol(species->faction))
        bt_put_text(out, "pack", bt_registry_text_of(world->cast->registry, actor->pack));
    if ((actor->body == BODY_ASLEEP) != species->body.asleep)
        bt_put_flag(out, "asleep", !species->body.asleep);
    Actor as_new = *actor;
    stock_as_new(world, &as_new);
    if (memcmp(actor->carried, as_new.carried, sizeof actor->carried) != 0) {
        bt_put_open(out, "carries", '[');
        EACH_ITEM (item, world->cast) {
            for (int i = 0; i < actor->carried[item]; i++)
                bt_put_text(out, NULL, item_of(world, item)->name);
        }
        bt_put_close(out, ']');
    }
    add_lasting_statuses(out, world, actor);
    add_blackboard(out, world, actor);
}

static char *entry_for(World *world, Cell cell, Actor *actor)
{
    const Tile *tile = level_tile(world_level(world), cell);
    const Terrain terrain = level_terrain(world_level(world), cell);
    BtText entry = {0};
    BtText *out = &entry;
    bt_put_open(out, NULL, '{');
    if (actor)
        add_actor(out, world, actor);
    const Actor *underfoot = world_next_object(world, cell, NULL);
    if (underfoot && actor && !is_object(world, actor))
        bt_put_text(out, "object", species_of(world, underfoot)->name);
    if (tile->pile.count > 0) {
        bt_put_text(out, "item", item_of(world, tile->pile.item)->name);
        bt_put_number(out, "count", tile->pile.count);
    }
    if (tile->pile.is_owned)
        bt_put_flag(out, "owned", true);
    if (terrain != TERRAIN_FLOOR)
        bt_put_text(out, "terrain", terrain_names[terrain]);
    if (tile->is_dark)
        bt_put_flag(out, "dark", true);
    bt_put_close(out, '}');
    return bt_text_take(out);
}

static bool is_taken(const Symbols *symbols, char letter)
{
    for (int i = 0; i < symbols->count; i++) {
        if (symbols->items[i].glyph[0] == letter)
            return true;
    }
    return letter <= ' ' || strchr("#.+'=~<>;\"\\\177", letter);
}

/* Gives the symbol the glyph `liked` if that is free, or else the first free character from 'A' to
 * 'z', or else a CJK character. */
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
    if ((terrain == TERRAIN_WALL && !actor) || (!actor && tile->pile.count == 0 && !tile->is_dark &&
                                                !terrain_info[terrain].needs_legend)) {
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
        free(symbol.entry);
    }
    bt_text_add(rows, symbols->items[index].glyph);
}

static void put_settings(BtText *out, const World *world, const ContentStore *content,
                         const Paths *creature_files)
{
    bt_put_number(out, "hour", world_hour(world));
    if (world->tiers.near > 0) {
        bt_put_open(out, "tiers", '{');
        bt_put_number(out, "near", world->tiers.near);
        bt_put_number(out, "far", world->tiers.far);
        bt_put_number(out, "every", world->tiers.every);
        bt_put_close(out, '}');
    }
    if (creature_files && creature_files->count > 0) {
        bt_put_open(out, "creatures", '[');
        for (int i = 0; i < creature_files->count; i++)
            bt_put_text(out, NULL, creature_files->items[i]);
        bt_put_close(out, ']');
    }
    if (content->feuds.count == 0)
        return;
    bt_put_open(out, "feuds", '[');
    for (int i = 0; i < content->feuds.count; i++) {
        bt_put_open(out, NULL, '[');
        bt_put_text(out, NULL, content->feuds.items[i].one);
        bt_put_text(out, NULL, content->feuds.items[i].other);
        bt_put_close(out, ']');
    }
    bt_put_close(out, ']');
}

char *map_export(World *world, const ContentStore *content, const Paths *creature_files)
{
    BtText map = {0};
    bt_put_open(&map, NULL, '{');
    put_settings(&map, world, content, creature_files);

    Symbols symbols = {0};
    bt_put_open(&map, "rows", '[');
    for (int y = 0; y < world_level(world)->height; y++) {
        BtText row = {0};
        for (int x = 0; x < world_level(world)->width; x++)
            add_cell(&row, &symbols, world, cell_at(x, y));
        bt_put_text(&map, NULL, bt_text_view(&row));
        bt_text_release(&row);
    }
    bt_put_close(&map, ']');

    bt_put_open(&map, "legend", '{');
    for (int i = 0; i < symbols.count; i++)
        bt_put_owned(&map, symbols.items[i].glyph, symbols.items[i].entry);
    bt_put_close(&map, '}');
    bt_put_close(&map, '}');
    free(symbols.items);

    char *text = bt_json_lay_out(&map, 2);
    char *file = symbols.count <= MAX_LEGEND_ENTRIES ? bt_format("%s\n", text) : NULL;
    free(text);
    return file;
}
