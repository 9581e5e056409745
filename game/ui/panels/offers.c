/* The menu of what the player can ask of a creature or an object (its "offers"), in a box over the
 * map. */
#include "game/ui/panels/panels.h"

#include "game/narration/narrate.h"
#include "game/ui/term/pen.h"

enum {
    MENU_WIDTH = 64,
};

void draw_offers(const View *view, Box box)
{
    const World *world = view_world(view);
    MenuOffer offers[MOST_LISTED_OFFERS];
    const int count = controls_offers(&view->controls, world, offers);
    if (count == 0)
        return;
    const bool are_orders = view->controls.asking == ASKING_ORDER;
    BtText title = {0};
    if (are_orders)
        bt_text_add(&title, "Your pets also know");
    else
        add_apparent_phrase(&title, world, offers[0].owner);
    capitalize(&title);
    box = draw_frame(box_centred(box, MENU_WIDTH, count + 2), title.chars);
    bt_text_release(&title);
    for (int i = 0; i < count && i < box.height; i++) {
        const Ability *offer = offers[i].offer;
        Pen pen = pen_at(box, i);
        pen_write(&pen, BOLD(INK_YELLOW), "%c  ", offers[i].key);
        if (are_orders)
            pen_write(&pen, INKED(INK_GRAY), "%s: ", actor_name(world, offers[i].owner));
        pen_write(&pen, INKED(INK_PLAIN), "%s", offer->text ? offer->text : offer->name);
    }
}
