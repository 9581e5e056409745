#include "game/ui/panels/inks.h"
#include "game/sim/world/items.h"
#include "game/sim/world/status.h"
#include "game/sim/world/world.h"

Style creature_style(const World *world, const Actor *actor)
{
    return (Style){(Ink)species_of(world, actor)->color, .is_bold = true};
}

void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        const Status *status = &actor->statuses[i];
        const Species *species = world->cast->species[status->species];
        const Style style = {(Ink)species->color, .paper = paper};
        if (status->until == FOR_GOOD || status->until == WHILE_HELD)
            pen_write(pen, style, "%s ", species->name);
        else
            pen_write(pen, style, "%s %d ", species->name, status->until - world->turn);
    }
}

Ink item_ink(const World *world, Item item)
{
    return (Ink)item_of(world, item)->color;
}

Ink branch_ink(const char *branch)
{
    static const Ink inks[] = {INK_CYAN, INK_GREEN, INK_MAGENTA, INK_ORANGE, INK_BLUE, INK_YELLOW};
    return inks[bt_symbol(branch) % (uint64_t)BT_COUNT(inks)];
}

Ink tone_ink(Tone tone)
{
    static const Ink inks[] = {[TONE_PLAIN] = INK_PLAIN,
                               [TONE_SPEECH] = INK_CYAN,
                               [TONE_GOOD] = INK_GREEN,
                               [TONE_DANGER] = INK_RED};
    return inks[tone];
}
