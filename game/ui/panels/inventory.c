#include "game/ui/panels/inventory.h"
#include "game/sim/world/items.h"
#include "game/ui/panels/inks.h"
#include "game/ui/term/pen.h"

void draw_inventory(const View *view, Box box)
{
    const World *world = view_world(view);
    const Actor *player = world_player(world);
    int count = 0;
    EACH_ITEM (item, world->cast)
        count += player->carried[item] > 0;
    box = draw_frame(box_centred(box, 72, (count > 0 ? count : 1) + 2), "You carry");
    if (count == 0)
        draw_wrapped(box, 0, INKED(INK_FAINT), "Nothing.");
    EACH_ITEM (item, world->cast) {
        if (player->carried[item] == 0)
            continue;
        const Species *info = item_of(world, item);
        const bool is_picked =
            view->controls.asking == ASKING_ITEM_USE && view->controls.deed.item == item;
        Pen pen = pen_at(box_take_top(&box, 1), 0);
        pen_write(&pen, BOLD(INK_YELLOW), "%c  ", item_letter(world, player, item));
        pen_write(&pen, INKED(item_ink(world, item)), "%s ", info->glyph);
        if (player->carried[item] == 1)
            pen_write(&pen, (Style){.is_reversed = is_picked}, "%s", info->item.one);
        else
            pen_write(&pen, (Style){.is_reversed = is_picked}, "%d %s", player->carried[item],
                      info->item.many);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + 24);
        pen_write(&pen, INKED(INK_GRAY), "%s", info->about);
    }
}
