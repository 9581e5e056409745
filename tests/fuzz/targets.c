#include "game/testing/judge.h"
#include "tests/fuzz/fuzz.h"

#include <cJSON.h>
#include <string.h>

/* Two of the fuzzed creature, and something for each of their senses and leaves. */
static const char arena[] =
    "{\"rows\": [\"@.x.%~#.!\", \"..=.;.+.x\", \"#'#..r#..\"], \"legend\": {\"x\": {\"creature\": "
    "\"x\", \"hp\": 5},"
    "\"r\": {\"creature\": \"rat\"}, \"%\": {\"item\": \"meat\"}, \"!\": {\"item\": \"potion\"}}}";

/* Gives the creature another tree in mid-run, and its own back, and replays under that. */
static void swap_trees(Game *game, const char *path)
{
    reloader_load_again(
        &game->reloader, game->content, path,
        "{\"creature\": {}, \"root\": {\"type\": \"selector\", \"children\": [{\"type\": "
        "\"attack\"},"
        "{\"type\": \"sequence\", \"children\": [{\"type\": \"wait\", \"turns\": 3}]}]}}");
    game_act(game, (Action){.kind = ACTION_WAIT});
    content_drop_stand_in(game->content, path);
    reloader_load_again(&game->reloader, game->content, path, NULL);
    game_act(game, (Action){.kind = ACTION_WAIT});
    Rerun rerun = {0};
    game_rerun(game, game_world(game)->turn - 4, &rerun);
    rerun_release(&rerun);
}

bool fuzz_tree(const uint8_t *data, size_t size)
{
    char *tree = fuzz_write("x.json", data, size);
    char *map = fuzz_write("arena.json", arena, strlen(arena));
    Game *game = fuzz_open((GameOptions){.map_path = map});
    const bool is_accepted = game != NULL;
    if (game) {
        fuzz_exercise(game);
        swap_trees(game, tree);
    }
    game_close(game);
    free(map);
    free(tree);
    return is_accepted;
}

/* The expression stands at the @ of each in turn, since few would suit them all. */
static const char *const expression_uses[] = {
    "{'type': 'utility_selector', 'children': [{'type': 'wander', 'weight': @, 'while': @}, "
    "{'type': 'sequence', "
    "'children': [{'type': 'set', 'key': 'u', 'value': @}, {'type': 'move_to', 'target': 'u'}]}]}",
    "{'type': 'selector', 'children': [{'type': 'step', 'target': @}, {'type': 'throw', 'target': "
    "@}, {'type': 'flee', 'from': @}]}",
    "{'type': 'cooldown', 'turns': @, 'child': {'type': 'wait', 'turns': @}}",
    "{'type': 'move_to', 'target': 'u', 'services': [{'type': 'pick', 'from': 'cells', 'within': "
    "2, 'where': @, 'into': 'u'}]}",
    "{'type': 'move_to', 'target': 'u', 'services': [{'type': 'pick', 'from': 'creatures', "
    "'score': {'a': @, 'b': 1}, 'into': 'u'}]}",
    "{'type': 'planner', 'goal': 'f', 'facts': {'f': @}, 'children': [{'type': 'wander', 'gives': "
    "'f', 'cost': @}]}",
};

bool fuzz_expression(const uint8_t *data, size_t size)
{
    char *typed = bt_format("%.*s", (int)size, (const char *)data);
    cJSON *string = cJSON_CreateString(typed);
    char *quoted = cJSON_PrintUnformatted(string);
    bool is_accepted = false;
    for (int i = 0; i < BT_COUNT(expression_uses); i++) {
        char *form = bt_format(
            "{'creature': {'shows': ['n'], 'tags': ['big']}, 'params': {'p': 2, 'q': 'hp + 1', "
            "'foe': 'enemy'}, 'blackboard': "
            "{'n': 3, 'u': null, 'word': 'sit', 'spot': [2, 1], 'pack.k': null}, 'root': %s}",
            expression_uses[i]);
        BtText tree = {0};
        for (const char *letter = form; *letter; letter++) {
            if (*letter == '@')
                bt_text_add(&tree, quoted);
            else
                bt_text_add_part(&tree, *letter == '\'' ? "\"" : letter, 1);
        }
        is_accepted |= fuzz_tree((const uint8_t *)tree.chars, (size_t)tree.length);
        bt_text_release(&tree);
        free(form);
    }
    cJSON_free(quoted);
    cJSON_Delete(string);
    free(typed);
    return is_accepted;
}

static void judge_claims(Game *game)
{
    if (!game->map) // it is a dungeon
        return;
    BtDiagnostics *ignored = bt_diagnostics_create();
    map_check_claims(game->map, game->content, ignored);
    bt_diagnostics_destroy(ignored);
    const MapTest *test = game->map->test;
    for (int i = 0; test && i < test->expectations.count; i++) {
        BtText evidence = {0};
        claim_holds(game, &test->expectations.items[i], &evidence);
        bt_text_release(&evidence);
    }
}

bool fuzz_map(const uint8_t *data, size_t size)
{
    char *path = fuzz_write("map.json", data, size);
    Game *game = fuzz_open((GameOptions){.map_path = path});
    const bool is_accepted = game != NULL;
    if (game) {
        judge_claims(game);
        fuzz_exercise(game);
        judge_claims(game);
    }
    game_close(game);
    free(path);
    return is_accepted;
}

bool fuzz_save(const uint8_t *data, size_t size)
{
    char *path = fuzz_write("save.json", data, size);
    Game *game = fuzz_open((GameOptions){.save_path = path});
    const bool is_accepted = game != NULL;
    if (game)
        fuzz_exercise(game);
    game_close(game);
    free(path);
    return is_accepted;
}
