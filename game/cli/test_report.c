/* What the `test` command prints about a failure. */
#include "game/cli/testing.h"

#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/narration/narrate.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/items.h"

#include <inttypes.h>
#include <string.h>

enum {
    SHOWN_WIDTH = 76,
    SHOWN_HEIGHT = 24,
};

static int first_shown(int focus, int size, int shown)
{
    return bt_clamp(focus - shown / 2, 0, size - shown);
}

static void print_map(const World *world, Cell focus)
{
    const Level *level = world_level(world);
    const int left = first_shown(focus.x, level->width, SHOWN_WIDTH);
    const int top = first_shown(focus.y, level->height, SHOWN_HEIGHT);
    BtText row = {0};
    for (int y = top; y < level->height && y < top + SHOWN_HEIGHT; y++) {
        bt_text_clear(&row);
        for (int x = left; x < level->width && x < left + SHOWN_WIDTH; x++) {
            const Cell cell = cell_at(x, y);
            const Actor *actor = actor_shown_at(world, cell, true);
            const Pile pile = level_pile(level, cell);
            if (actor)
                bt_text_add(&row, actor_glyph(world, actor));
            else
                bt_text_format(&row, "%c",
                               pile.count > 0 ? item_of(world, pile.item)->glyph[0]
                                              : terrain_info[level_terrain(level, cell)].glyph);
        }
        print_line(stdout, "    %s", bt_text_view(&row));
    }
    bt_text_release(&row);
}

static char *claim_text(const Expectation *claim)
{
    BtText text = {0};
    BT_EACH_JSON (field, claim->json) {
        bt_text_separate(&text, ", ");
        if (field == claim->at)
            bt_text_format(&text, "at [%d, %d]", claim->place.x, claim->place.y);
        else
            bt_text_format(&text, "%s %.*s", field->name, field->source_length, field->source);
    }
    return bt_text_take(&text);
}

/* Plays the failing seed again, which leaves the game at the turn of the failure. Returns text that
 * says what the failed expectation found there. */
static BtText replay_failure(Game *game, Failure failure)
{
    game_restart(game, failure.seed);
    play_test(game, failure.test);
    BtText evidence = {0};
    claim_holds(game, failure.claim, &evidence);
    return evidence;
}

static char *command_for(const Call *call, const Game *game, const MapTest *test)
{
    return command_to_see(call, game, (Script){test->keys, .has_autopilot = test->autopilot});
}

void print_failure(const Call *call, Game *game, Failure failure)
{
    BtText evidence = replay_failure(game, failure);
    const World *world = game_world(game);
    const BtPosition where = failure.claim->json->at;
    char *claim = claim_text(failure.claim);
    print_line(stdout, "%s:%d:%d: FAILED on turn %d, with seed %" PRIu64 "%s: %s", where.path,
               where.line, where.column, world->turn, world->seed,
               world->outcome == OUTCOME_PLAYING ? "" : ", when the game ended", claim);
    const Actor *subject = game_find_actor(game, failure.claim->who);
    print_map(world, subject ? subject->at : (Cell){0, 0});
    for (const char *line = bt_text_view(&evidence); *line; line = strchr(line, '\n') + 1)
        print_line(stdout, "  %.*s", (int)strcspn(line, "\n"), line);
    char *command = command_for(call, game, failure.test);
    print_line(stdout, "  To see it: %s", command);
    free(command);
    free(claim);
    bt_text_release(&evidence);
}

void put_failure(BtText *out, const Call *call, Game *game, Failure failure)
{
    BtText evidence = replay_failure(game, failure);
    char *claim = claim_text(failure.claim);
    char *command = command_for(call, game, failure.test);
    bt_put_open(out, NULL, '{');
    bt_put_owned(out, "seed", bt_format("%" PRIu64, failure.seed));
    bt_put_number(out, "turn", game_world(game)->turn);
    bt_put_number(out, "line", failure.claim->json->at.line);
    bt_put_text(out, "expectation", claim);
    bt_put_text(out, "why", bt_text_view(&evidence));
    bt_put_text(out, "command", command);
    bt_put_close(out, '}');
    free(command);
    free(claim);
    bt_text_release(&evidence);
}
