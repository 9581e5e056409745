/* What the player carries, in a box over the map. */
#include "game/ui/panels/panels.h"

#include "game/sim/world/items.h"
#include "game/ui/term/pen.h"

enum {
    INVENTORY_WIDTH = 100,
    NAME_WIDTH = 22,
    ABOUT_ROWS = 2,
};

static void draw_item(const View *view, Item item, Pen pen)
{
    const World *world = view_world(view);
    const Actor *player = world_player(world);
    const Species *info = item_of(world, item);
    const Style name = {.is_reversed = view->controls.asking == ASKING_ITEM_USE &&
                                       view->controls.action.item == item};
    const int left = pen.x;
    pen_write(&pen, BOLD(INK_YELLOW), "%c ", item_letter(world, player, item));
    pen_write(&pen, INKED(item_ink(world, item)), "%s ", info->glyph);
    if (player->carried[item] == 1)
        pen_write(&pen, name, "%s", info->item.one);
    else
        pen_write(&pen, name, "%d %s", player->carried[item], info->item.many);
    pen_pad(&pen, INKED(INK_PLAIN), left + NAME_WIDTH);
    pen.x++;
    pen_write_or_cut(&pen, INKED(INK_GRAY), info->about);
}

/* Items that do not fit in one column continue in the next. */
void draw_inventory(const View *view, Box box)
{
    const World *world = view_world(view);
    const Actor *player = world_player(world);
    int count = 0;
    EACH_ITEM (item, world->cast)
        count += player->carried[item] > 0;
    char *title = world->pack_size > 0 ? bt_format("You carry (bulk: %d of %d)",
                                                   bulk_carried(world, player), world->pack_size)
                                       : bt_duplicate_text("You carry");
    const bool has_chosen = view->controls.asking == ASKING_ITEM_USE;
    const int about_rows = has_chosen ? ABOUT_ROWS : 0;
    box = draw_frame(box_centred(box, INVENTORY_WIDTH, bt_max(count, 1) + about_rows + 2), title);
    free(title);
    if (has_chosen)
        draw_wrapped(box_take_bottom(&box, about_rows), 0, INKED(INK_PLAIN),
                     item_of(world, view->controls.action.item)->about);
    if (count == 0 || box.height <= 0) {
        draw_wrapped(box, 0, INKED(INK_FAINT), "Nothing.");
        return;
    }
    const int width = box.width / ((count + box.height - 1) / box.height);
    int rank = 0;
    EACH_ITEM (item, world->cast) {
        if (player->carried[item] == 0)
            continue;
        const Box column = {box.x + rank / box.height * width, box.y, width, box.height};
        draw_item(view, item, pen_at(column, rank++ % box.height));
    }
}
