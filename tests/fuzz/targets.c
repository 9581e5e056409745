#include "game/content/worldless.h"
#include "game/tools/judge.h"
#include "tests/fuzz/fuzz.h"

#include <cJSON.h>
#include <string.h>

/* Two of the fuzzed creature, and something for each of their senses and leaves. */
static const char arena[] =
    "{\"rows\": [\"@.x.%~#.!\", \"..=.;.+.x\", \"#'#..r#..\"], \"legend\": {\"x\": {\"creature\": "
    "\"x\", \"hp\": 5},"
    "\"r\": {\"creature\": \"rat\"}, \"%\": {\"item\": \"meat\"}, \"!\": {\"item\": \"potion\"}}}";

/* Returns the creature another tree in mid-run, and its own back, and replays under that. */
static void swap_trees(Game *game, const char *path)
{
    reloader_load_again(
        &game->reloader, game->content, path,
        "{\"creature\": {}, \"root\": {\"type\": \"selector\", \"children\": [{\"type\": "
        "\"attack\"},"
        "{\"type\": \"sequence\", \"children\": [{\"type\": \"wait\", \"turns\": 3}]}]}}");
    game_act(game, (Action){.kind = ACTION_WAIT});
    mounts_drop_buffer(&game->content->mounts, path);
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

/* Each has two who meet the thing in every way that its kind allows. The ' stands for ". */
static const struct {
    const char *legend, *body, *actions;
} thing_uses[] = {
    {"{'object': 'thing'}", "",
     "{'type': 'use', 'target': 'it'}, {'type': 'attack', 'target': 'it'},"},
    {"{'item': 'thing'}", "'carries': ['thing', 'thing', 'thing']",
     "{'type': 'use', 'item': 'thing'}, {'type': 'throw', 'item': 'thing', 'target': 'enemy'}, "
     "{'type': 'pick_up'},"},
    {"{'item': 'meat'}",
     "'abilities': {'a': {'radius': 3, 'does': [{'type': 'status', 'name': 'thing', 'turns': 4}]}}",
     "{'type': 'perform', 'ability': 'a'},"},
};

/* With a quote for each `mark`. Frees `text`. */
static char *write_quoted(const char *name, char mark, char *text)
{
    for (char *quote = text; (quote = strchr(quote, mark));)
        *quote = '"';
    char *path = fuzz_write(name, text, strlen(text));
    free(text);
    return path;
}

bool fuzz_thing(const uint8_t *data, size_t size)
{
    free(fuzz_write("thing.json", data, size));
    Game *game = NULL;
    for (int i = 0; i < BT_COUNT(thing_uses) && !game; i++) {
        free(write_quoted(
            "user.json", '\'',
            bt_format("{'creature': {%s}, 'blackboard': {'it': null}, 'root': {'type': "
                      "'random_selector', "
                      "'services': [{'type': 'pick', 'from': 'objects', 'into': 'it'}], "
                      "'children': [%s {'type': 'attack'}, {'type': 'wander'}]}}",
                      thing_uses[i].body, thing_uses[i].actions)));
        char *map = write_quoted(
            "arena.json", '\'',
            bt_format(
                "{'rows': ['@o.u.~#', '..ouo.+'], 'legend': {'u': {'creature': 'user'}, 'o': %s}}",
                thing_uses[i].legend));
        game = fuzz_open((GameOptions){.map_path = map});
        free(map);
    }
    const bool is_accepted = game != NULL;
    if (game)
        fuzz_exercise(game);
    game_close(game);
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

/* As its own example has it. */
static void try_leaf(const Worldless *host, const BtNodeType *type, BtDiagnostics *diagnostics)
{
    char *path = write_quoted(
        "leaf.json", '`',
        bt_format("{`root`: {`type`: `%s`, %s}}", type->name, type->example ? type->example : ""));
    BtTree *tree = worldless_load(host, path, true, diagnostics);
    if (tree) {
        bt_tree_check(tree, diagnostics);
        free(bt_tree_graph(tree, BT_GRAPH_DOT));
        BtStubHost *stub = bt_stub_host_create(tree);
        const BtAgent agent = {tree, bt_mind_create(tree, 1), stub, bt_trace_create(tree), 1};
        bt_tick(&agent);
        free(bt_visit_text(&agent, 0));
        bt_trace_destroy(agent.trace);
        free(agent.mind);
        bt_stub_host_destroy(stub);
    }
    bt_tree_destroy(tree);
    free(path);
}

static void exercise_vocabulary(const Worldless *host, BtDiagnostics *diagnostics)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(host->registry);
    for (int i = 0; i < vocabulary.node_count; i++) {
        if (bt_is_stub_leaf(vocabulary.nodes[i]))
            try_leaf(host, vocabulary.nodes[i], diagnostics);
    }
    free(bt_tree_schema(host->registry, NULL));

    char *text = bt_vocabulary_to_json(host->registry, host->file_fields);
    char *path = fuzz_write("again.json", text, strlen(text));
    Worldless again;
    fuzz_require(worldless_open_file(&again, path, diagnostics),
                 "a vocabulary that is written out is read back");
    worldless_close(&again);
    free(path);
    free(text);
}

bool fuzz_nodes(const uint8_t *data, size_t size)
{
    char *path = fuzz_write("nodes.json", data, size);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Worldless host;
    const bool is_accepted = worldless_open_file(&host, path, diagnostics);
    if (is_accepted)
        exercise_vocabulary(&host, diagnostics);
    worldless_close(&host);
    fuzz_release_diagnostics(diagnostics);
    free(path);
    return is_accepted;
}
