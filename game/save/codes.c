#include "game/save/codes.h"

#include "ai/base/stored.h"
#include "game/sim/world/entities.h"

#include <string.h>

static const struct {
    const char *field;
    const char *const *names;
    const char *const *names_in_version_1; // which carried no lists
} code_lists[CODE_COUNT] = {
    [CODE_TERRAIN] = {"terrain", terrain_names,
                      (const char *const[]){"wall", "floor", "closed_door", "open_door",
                                            "broken_door", "bars", "water", "grass", "stairs_up",
                                            "stairs_down", "locked_door", "smoke", NULL}},
    [CODE_ITEM] = {"item", item_names,
                   (const char *const[]){"stone", "meat", "potion", "gold", "torch", "smoke_bomb",
                                         "musk", "key", "bow", "arrow", "amulet", NULL}},
    [CODE_DIRECTION] = {"direction", direction_names,
                        (const char *const[]){"north", "northeast", "east", "southeast", "south",
                                              "southwest", "west", "northwest", NULL}},
};

void codes_write(BtText *save)
{
    bt_put_open(save, "names", '{');
    for (Code code = 0; code < CODE_COUNT; code++) {
        bt_put_open(save, code_lists[code].field, '[');
        for (const char *const *name = code_lists[code].names; *name; name++)
            bt_put_text(save, NULL, *name);
        bt_put_close(save, ']');
    }
    bt_put_close(save, '}');
}

static int meaning_of(Code code, const char *name)
{
    for (int i = 0; name && code_lists[code].names[i]; i++) {
        if (strcmp(name, code_lists[code].names[i]) == 0)
            return i;
    }
    return UNKNOWN_CODE;
}

void codes_read(Codes *codes, const BtJson *save)
{
    for (Code code = 0; code < CODE_COUNT; code++) {
        const BtJson *list = bt_json_field(bt_json_field(save, "names"), code_lists[code].field);
        int count = 0;
        BT_EACH_JSON (name, list) {
            if (count < MOST_CODES)
                codes->meanings[code][count++] = meaning_of(code, name->text);
        }
        for (const char *const *name = code_lists[code].names_in_version_1; !list && *name; name++)
            codes->meanings[code][count++] = meaning_of(code, *name);
        while (count < MOST_CODES)
            codes->meanings[code][count++] = UNKNOWN_CODE;
    }
}

uint32_t codes_entity(const void *codes, uint32_t stored)
{
    const int number = pile_item_number(stored);
    const int item = number >= 0 && number < MOST_CODES
                         ? ((const Codes *)codes)->meanings[CODE_ITEM][number]
                         : UNKNOWN_CODE;
    return item == UNKNOWN_CODE ? stored : pile_with_item(stored, (Item)item);
}
