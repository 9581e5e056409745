#include "game/ui/panels/inks.h"
#include "game/sim/world/world.h"

Style creature_style(const World *world, const Actor *actor)
{
    return (Style){(Ink)species_of(world, actor)->color, .is_bold = true};
}

Ink item_ink(Item item)
{
    return item_info[item].is_food      ? INK_RED
           : item_info[item].heals > 0  ? INK_MAGENTA
           : item_info[item].damage > 0 ? INK_PLAIN
                                        : INK_YELLOW;
}

Ink tone_ink(Tone tone)
{
    static const Ink inks[] = {[TONE_PLAIN] = INK_PLAIN,
                               [TONE_SPEECH] = INK_CYAN,
                               [TONE_GOOD] = INK_GREEN,
                               [TONE_DANGER] = INK_RED};
    return inks[tone];
}
