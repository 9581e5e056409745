#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"
#include "game/ui/panels/panels.h"
#include <string.h>

_Static_assert((int)HUE_WHITE == INK_PLAIN && (int)HUE_MAGENTA == INK_MAGENTA,
               "a Hue is used as an Ink");

/* The species that the actor is drawn as instead of its own, or NULL. */
static const Species *shown_disguise(const View *view, const Actor *actor)
{
    const World *world = view_world(view);
    return view->ui->shows_overlay || is_player(world, actor) ? NULL : disguise_of(world, actor);
}

const char *creature_glyph(const View *view, const Actor *actor)
{
    return shown_disguise(view, actor) ? shown_disguise(view, actor)->glyph
                                       : actor_glyph(view_world(view), actor);
}

Style creature_style(const View *view, const Actor *actor)
{
    const World *world = view_world(view);
    const Species *disguise = shown_disguise(view, actor);
    Style style = BOLD((Ink)(disguise ? disguise : species_of(world, actor))->color);
    const Actor *player = world_player(world);
    if (actor == player || is_object(world, actor))
        return style;
    const int side = disguise ? apparent_side(world, actor) : side_of_actor(world, actor);
    const Stance stance = player && is_hostile(world, player, actor)
                              ? STANCE_ENEMY
                              : cast_stance(world->cast, PLAYER_SPECIES, side);
    style.is_underlined = player && stance == STANCE_FRIEND;

    return style;
}

void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        const Status *status = &actor->statuses[i];
        if (status->until == WHILE_HELD && is_player(world, actor))
            continue; // the status comes from a held item, which is listed already

        const Species *species = world->cast->species[status->species];
        const Style style = {(Ink)species->color, .paper = paper};
        char *name = bt_duplicate_text(species->name);
        for (char *gap = name; (gap = strchr(gap, '_'));)
            *gap = ' ';
        if (status->until == FOREVER || status->until == WHILE_HELD)
            pen_write(pen, style, "%s ", name);
        else
            pen_write(pen, style, "%s %d ", name, status->until - world->turn);
        free(name);
    }
}

Look mood_look(Mood mood)
{
    static const Look looks[MOOD_COUNT] = {
        [MOOD_ASLEEP] = {"z", {INK_BLUE, .paper = PAPER_BAR}},
        [MOOD_STUNNED] = {"*", {INK_CYAN, .paper = PAPER_TEAL}},
        [MOOD_SUSPICIOUS] = {"?", {INK_YELLOW, PAPER_AMBER, .is_bold = true}},
        [MOOD_ALERTED] = {"!", {INK_PLAIN, PAPER_RED, .is_bold = true}},
    };
    return looks[mood];
}

Ink item_ink(const World *world, Item item)
{
    return (Ink)item_of(world, item)->color;
}

Ink tone_ink(Tone tone)
{
    static const Ink inks[] = {[TONE_PLAIN] = INK_PLAIN,
                               [TONE_SPEECH] = INK_CYAN,
                               [TONE_GOOD] = INK_GREEN,
                               [TONE_DANGER] = INK_RED};
    return inks[tone];
}
