#include "game/archive/codes.h"

#include "ai/base/json_writer.h"
#include "game/sim/world/entities.h"

#include <string.h>

static const struct {
    const char *field;
    const char *const *names;              // NULL for items, whose names come from the loaded files
    const char *const *names_in_version_1; // version 1 saves did not store these lists
} code_lists[CODE_COUNT] = {
    [CODE_TERRAIN] = {"terrain", terrain_names,
                      (const char *const[]){"wall", "floor", "closed_door", "open_door",
                                            "broken_door", "bars", "water", "grass", "stairs_up",
                                            "stairs_down", "locked_door", "smoke", NULL}},
    [CODE_ITEM] = {"item", NULL,
                   (const char *const[]){"stone", "meat", "potion", "gold", "torch", "smoke_bomb",
                                         "musk", "key", "bow", "arrow", "amulet", NULL}},
    [CODE_DIRECTION] = {"direction", direction_names,
                        (const char *const[]){"north", "northeast", "east", "southeast", "south",
                                              "southwest", "west", "northwest", NULL}},
};

void codes_write(BtText *save, const Cast *cast)
{
    bt_put_open(save, "names", '{');
    for (Code code = 0; code < CODE_COUNT; code++) {
        bt_put_open(save, code_lists[code].field, '[');
        for (const char *const *name = code_lists[code].names; name && *name; name++)
            bt_put_text(save, NULL, *name);
        for (Item item = 0; code == CODE_ITEM && item < cast->item_count; item++)
            bt_put_text(save, NULL, cast->items[item]->name);
        bt_put_close(save, ']');
    }
    bt_put_close(save, '}');
}

typedef struct {
    ContentStore *content;
    BtPosition where;
    BtDiagnostics *diagnostics;
} Lookup;

static int meaning_of(const Lookup *lookup, Code code, const char *name)
{
    if (name && code == CODE_ITEM) {
        const Item item =
            content_need_item(lookup->content, name, lookup->where, lookup->diagnostics);
        return item == NO_ITEM ? UNKNOWN_CODE : item;
    }
    for (int i = 0; name && code_lists[code].names[i]; i++) {
        if (strcmp(name, code_lists[code].names[i]) == 0)
            return i;
    }
    return UNKNOWN_CODE;
}

bool codes_read(Codes *codes, const BtJson *save, ContentStore *content, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    const Lookup lookup = {content, save->at, diagnostics};
    for (Code code = 0; code < CODE_COUNT; code++) {
        const BtJson *list = bt_json_field(bt_json_field(save, "names"), code_lists[code].field);
        int count = 0;
        BT_EACH_JSON (name, list) {
            if (count < MOST_CODES)
                codes->meanings[code][count++] = meaning_of(&lookup, code, name->text);
        }
        for (const char *const *name = code_lists[code].names_in_version_1; !list && *name; name++)
            codes->meanings[code][count++] = meaning_of(&lookup, code, *name);
        while (count < MOST_CODES)
            codes->meanings[code][count++] = UNKNOWN_CODE;
    }
    return bt_diagnostics_errors(diagnostics) == errors;
}

uint32_t codes_entity(const void *codes, uint32_t stored)
{
    const int number = pile_item_number(stored);
    const int item = number >= 0 && number < MOST_CODES
                         ? ((const Codes *)codes)->meanings[CODE_ITEM][number]
                         : UNKNOWN_CODE;
    return item == UNKNOWN_CODE ? stored : pile_with_item(stored, (Item)item);
}
