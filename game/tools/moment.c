#include "game/tools/judge.h"

#include "ai/base/file.h"
#include "ai/base/json_writer.h"
#include "game/content/map.h"
#include "game/files/writing.h"
#include "game/session/controls.h"
#include "game/timeline/timeline.h"

#include <bestiary/tools.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns the index of the test's first input. It goes back at most `turns` turns. It stops early,
 * just after an input that took the stairs or that cannot be written as a key press. */
static int scene_position(const Timeline *timeline, int turns)
{
    int position = timeline->position;
    for (; position > 0 && turns > 0; position--) {
        const Input *input = &timeline->inputs.items[position - 1];
        const bool is_keyed = input->kind == INPUT_ACTION
                                  ? input->action.kind != ACTION_STAIRS
                                  : input->kind == INPUT_GHOST || input->kind == INPUT_RELOAD;
        if (!is_keyed)
            break;
        turns -= input->kind == INPUT_ACTION;
    }
    return position;
}

/* Replays the game up to input `position`. Returns NULL if the history does not reach that far. */
static Timeline *replay_to(Timeline *timeline, int position)
{
    int32_t turn = timeline->world->turn;
    for (int i = position; i < timeline->position; i++)
        turn -= timeline->inputs.items[i].kind == INPUT_ACTION;
    Timeline *replay =
        timeline_revisit(timeline, turn > timeline->first_turn ? turn - 1 : turn, timeline->focus);
    const int inputs_after = timeline_true_stretch(timeline, timeline->position).last - position;
    while (replay && replay->inputs.count - replay->position > inputs_after &&
           timeline_advance(replay))
        continue;
    return replay;
}

/* The node's path, such as "fight > attack". Caller frees. */
static char *path_to(const BtTree *tree, BtNodeId node)
{
    BtNodeId above = bt_node_parent(tree, node);
    while (above != BT_NO_NODE && !bt_node_name(tree, above))
        above = bt_node_parent(tree, above);
    if (above == BT_NO_NODE)
        return bt_duplicate_text(bt_node_label(tree, node));
    char *start = path_to(tree, above);
    char *path = bt_format("%s > %s", start, bt_node_label(tree, node));
    free(start);
    return path;
}

/* Returns the expectation as JSON, and sets `*words` to a description. The caller frees both. */
static char *expectation_about(Game *game, Actor *actor, BtNodeId node, int turns, char **words)
{
    const char *name = actor_name(game_world(game), actor);
    char *path = path_to(species_of(game_world(game), actor)->tree, node);
    const bool runs = claim_holds(
        game, &(Expectation){name, 1, .runs = path, .at = &(BtJson){0}, .place = actor->at}, NULL);
    const bool fails = claim_holds(
        game, &(Expectation){name, 1, .fails = path, .at = &(BtJson){0}, .place = actor->at}, NULL);
    *words = bt_format("the %s's \"%s\" %s on turn %d", name, path,
                       runs    ? "runs"
                       : fails ? "fails"
                               : "does not run",
                       turns);

    BtText json = {0};
    bt_put_open(&json, NULL, '{');
    bt_put_text(&json, "who", name);
    if (runs || fails) {
        bt_put_number(&json, "on", turns);
    } else {
        bt_put_flag(&json, "never", true);
        bt_put_number(&json, "from", turns);
        bt_put_number(&json, "until", turns);
    }
    if (game_find_other(game, name, actor->id))
        bt_put_owned(&json, "at", bt_value_to_json(game->content->registry, bt_place(actor->at)));
    bt_put_text(&json, fails && !runs ? "fails" : "runs", path);
    bt_put_close(&json, '}');
    free(path);
    return bt_json_lay_out(&json, 0);
}

/* Plays `replay` from input `position` to the turn being viewed. Returns the keys that do this as a
 * JSON string (caller frees), or NULL if some input cannot be given as keys. */
static char *keys_from(Game *game, Timeline *replay, int position)
{
    Game clone = *game;
    clone.timeline = replay;
    BtText keys = {0};
    bt_text_add(&keys, replay->world->is_ghost ? "G" : "");
    bool is_typed = true;
    for (; is_typed && position < game->timeline->position; position++)
        is_typed = retype_input(&clone, &game->timeline->inputs.items[position], &keys);
    // Drop trailing waits, because the player waits anyway when the keys run out.
    while (keys.length > 0 && keys.chars[keys.length - 1] == '.')
        keys.chars[--keys.length] = '\0';
    char *json = is_typed ? bt_json_quote(bt_text_view(&keys)) : NULL;
    bt_text_release(&keys);
    return json;
}

static char *add_test(const char *path, const char *keys, uint64_t seed, const char *expectation)
{
    char *test = bt_format("{\n  \"keys\": %s,\n  \"seed\": \"%" PRIu64
                           "\",\n  \"expect\": [\n    %s\n  ]\n}",
                           keys, seed, expectation);
    char *scene = bt_file_read(path, MAX_MAP_MEBIBYTES).bytes;
    char *text = scene ? bt_json_edit(scene, &(BtSetting){{"test"}, test}) : NULL;
    char *problem = text ? replace_file(path, text) : bt_format("%s cannot be read back", path);
    free(text);
    free(scene);
    free(test);
    return problem;
}

static char *problem_in_playing(const char *path, uint64_t seed)
{
    BtDiagnostics *problems = bt_diagnostics_create();
    Game *game = game_open(&(GameOptions){path, .seed = seed, .tracing = TRACING_ALL}, problems);
    char *problem =
        !game ? bt_duplicate_text(bt_diagnostics_get(problems, 0)->message)
        : play_test(game, game->map->test)
            ? bt_format("this moment plays differently when started from the exported map, which "
                        "holds no memories or random state; if the tree has changed, press r first")
            : NULL;
    game_close(game);
    bt_diagnostics_destroy(problems);
    return problem;
}

static char *write_test(Game *game, Timeline *replay, int position, const char *path,
                        const char *expectation)
{
    const uint64_t seed = game_world(game)->seed;
    timeline_apply(replay, (Input){INPUT_RELOAD, .cast = game_world(game)->cast});
    char *problem = scene_write(replay->world, game->content, path);
    if (problem)
        return problem;
    char *keys = keys_from(game, replay, position);
    problem =
        keys ? add_test(path, keys, seed, expectation)
             : bt_format("some of those turns cannot be given as keys, such as the autopilot's");
    problem = problem ? problem : problem_in_playing(path, seed);
    if (problem)
        remove(path);
    free(keys);
    return problem;
}

static KeptTest keep_from(Game *game, int position, Actor *actor, BtNodeId node)
{
    Timeline *replay = replay_to(game->timeline, position);
    const int turns = replay ? game_world(game)->turn - replay->world->turn : 0;
    KeptTest kept = {0};
    if (turns == 0) {
        kept.problem = bt_duplicate_text(replay ? "let a turn pass first"
                                                : "no past is kept, so there are no keys");
    } else {
        char *title = bt_format("%s %s", actor_name(game_world(game), actor),
                                bt_node_label(species_of(game_world(game), actor)->tree, node));
        char *stem = path_slug(title);
        char *expectation = expectation_about(game, actor, node, turns, &kept.claim);
        kept.path = unused_path(stem, ".json");
        kept.problem = write_test(game, replay, position, kept.path, expectation);
        free(expectation);
        free(stem);
        free(title);
    }
    timeline_destroy(replay);
    return kept;
}

KeptTest keep_moment(Game *game, Actor *actor, BtNodeId node)
{
    static const int spans[] = {INT32_MAX, 10, 3, 1};
    KeptTest kept = {0};
    for (int i = 0, tried = -1; i < BT_COUNT(spans) && (i == 0 || kept.problem); i++) {
        const int position = scene_position(game->timeline, spans[i]);
        if (position == tried)
            continue;
        kept_test_release(&kept);
        kept = keep_from(game, position, actor, node);
        tried = position;
    }
    return kept;
}

void kept_test_release(KeptTest *kept)
{
    free(kept->path);
    free(kept->claim);
    free(kept->problem);
}
