/* Adds each file that has a `depth` to a dungeon's spawn tables, unless they already name it. */
#include "game/content/dungeon_file.h"

enum {
    USUAL_SLEEP = 33,
    PIECE_ODDS = 67,
    LEAST_BANDS = 4,
};

static bool is_placed_by_name(const Dungeon *dungeon, bool is_piece, int choice)
{
    for (int level = 0; level < dungeon->levels.count; level++) {
        const Draws *draws = &dungeon->levels.items[level].draws;
        for (const Draw *draw = draws->items;
             draws->count > 0 && draw < draws->items + draws->count; draw++) {
            for (int i = 0; draw->names[draw->kind] && (draw->kind == DRAW_PIECE) == is_piece &&
                            i < draw->choices.count;
                 i++) {
                if (draw->choices.items[i] == choice)
                    return true;
            }
        }
    }
    return false;
}

static bool is_at_depth(Depths depths, int depth)
{
    return depth >= depths.first && depth <= depths.last;
}

static Draw *add_draw(LevelPlan *plan, DrawKind kind, int choice)
{
    Draw *draw = BT_PUSH(plan->draws);
    *draw = (Draw){.kind = kind, .times = 1, .odds = 100};
    *BT_PUSH(draw->choices) = choice;
    return draw;
}

/* Adds the species that belong at `depth` to the level's spawn table. On level 1, a pet starts near
 * the entrance. Creatures other than pets share one table entry, which spawns a few groups. */
static void add_species(const Dungeon *dungeon, LevelPlan *plan, const ContentStore *content,
                        int depth)
{
    Draw bands = {.kind = DRAW_CREATURE, .odds = 100, .asleep = USUAL_SLEEP};
    for (int number = PLAYER_SPECIES + 1; number < content->latest.count; number++) {
        const Species *species = content->latest.items[number];
        if (!is_at_depth(species->depths, depth) || is_placed_by_name(dungeon, false, number))
            continue;
        if (species->kind == KIND_OBJECT)
            add_draw(plan, DRAW_OBJECT, number);
        else if (species->kind == KIND_CREATURE && species->body.role == ROLE_PET)
            add_draw(plan, DRAW_CREATURE, number)->near =
                depth == 1 ? NEAR_ENTRANCE : NEAR_ANYWHERE;
        else if (species->kind == KIND_CREATURE)
            *BT_PUSH(bands.choices) = number;
        for (int odds = species->kind == KIND_ITEM ? species->item.odds : 0; odds > 0; odds -= 100)
            add_draw(plan, DRAW_ITEM, number)->odds = bt_min(odds, 100);
    }
    bands.times = bt_min(bands.choices.count, LEAST_BANDS + depth * 2 / 3);
    *BT_PUSH(plan->draws) = bands;
}

static void add_pieces(const Dungeon *dungeon, LevelPlan *plan, int depth)
{
    Draw pieces = {.kind = DRAW_PIECE, .times = 2, .odds = PIECE_ODDS};
    for (int i = 0; i < dungeon->pieces.count; i++) {
        if (is_at_depth(dungeon->pieces.items[i]->depths, depth) &&
            !is_placed_by_name(dungeon, true, i))
            *BT_PUSH(pieces.choices) = i;
    }
    *BT_PUSH(plan->draws) = pieces;
}

void add_draws_by_depth(Dungeon *dungeon, const ContentStore *content)
{
    for (int level = 0; level < dungeon->levels.count; level++) {
        add_species(dungeon, &dungeon->levels.items[level], content, level + 1);
        add_pieces(dungeon, &dungeon->levels.items[level], level + 1);
    }
}
