#include "game/sim/world/body.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"
#include "game/ui/panels/panels.h"
#include <string.h>

_Static_assert((int)HUE_WHITE == INK_PLAIN && (int)HUE_MAGENTA == INK_MAGENTA,
               "a Hue is used as an Ink");

/* Factions get their background colours in the order in which they appear in the cast. */
static Paper faction_paper(const Cast *cast, const Species *side)
{
    const char *holders[SIDE_PAPERS] = {0};
    int next = 0;
    for (int i = PLAYER_SPECIES + 1;
         i < cast->count && strcmp(cast->species[i]->faction, side->faction) != 0; i++) {
        const Species *other = cast->species[i];
        if (other->kind == KIND_CREATURE && other->body.role == ROLE_MONSTER &&
            !words_have((Words){holders, bt_min(next, SIDE_PAPERS)}, other->faction))
            holders[next++ % SIDE_PAPERS] = other->faction;
    }
    return (Paper)(PAPER_SIDE + next % SIDE_PAPERS);
}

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
    if (stance != STANCE_NEUTRAL)
        style.paper = stance == STANCE_FRIEND
                          ? PAPER_GREEN
                          : faction_paper(world->cast, world->cast->species[side]);
    return style;
}

void write_statuses(Pen *pen, Paper paper, const World *world, const Actor *actor)
{
    for (int i = 0; i < actor->status_count; i++) {
        const Status *status = &actor->statuses[i];
        const Species *species = world->cast->species[status->species];
        const Style style = {(Ink)species->color, .paper = paper};
        if (status->until == FOREVER || status->until == WHILE_HELD)
            pen_write(pen, style, "%s ", species->name);
        else
            pen_write(pen, style, "%s %d ", species->name, status->until - world->turn);
    }
}

Look mood_look(Mood mood)
{
    static const Look looks[MOOD_COUNT] = {
        [MOOD_ASLEEP] = {'z', {.ink = INK_BLUE}},
        [MOOD_STUNNED] = {'*', {.ink = INK_CYAN}},
        [MOOD_SUSPICIOUS] = {'?', {INK_YELLOW, .is_bold = true}},
        [MOOD_ALERTED] = {'!', {INK_RED, .is_bold = true}},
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
