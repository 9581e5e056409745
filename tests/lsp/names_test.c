/* Going to a definition, finding references, and renaming. */
#include "ai/base/file.h"
#include "tests/support/golden.h"
#include "tests/support/lsp_client.h"

#include <string.h>

/* A cub and a bear share a subtree and its key. The hare's `fear` is a key of its own. */
static int write_den(void **state)
{
    scratch_json("den/trees/lib/hide.json",
                 "{`params`: {`when`: null, `cry`: `fear`},\r\n`root`: {`type`: `say`, `name`: "
                 "`squeal`, `text`: `$cry`, `if`: `$when and fear < 9`}}");
    scratch_json(
        "den/trees/cub.json",
        "// 🐺 fear\r\n{`about`: `🐺 fear`, `blackboard`: {`fear`: 0, `noise`: null}, `creature`: "
        "{`abilities`: {`nip`: {`if`: `fear > 1`, `does`: [{`type`: `status`, `name`: "
        "`sore`}]}}},\r\n"
        "`root`: {`type`: `selector`, `children`: [{`type`: `subtree`, `name`: `hide`, `file`: "
        "`lib/hide.json`, `with`: {`when`: `order != '🐺 fear' and f\\u0065ar`, `cry`: `fear`}},"
        "{`type`: `pick`, `into`: `noise`, `from`: `items`, `as`: `fear`, `where`: `sees(fear)`}, "
        "{`type`: `perform`, `ability`: `nip`}]}}");
    scratch_json("den/trees/bear.json",
                 "{`extends`: `cub.json`, `blackboard`: {`rage`: 1}, `changes`: [{`before`: "
                 "`hide`, `node`: {`type`: `set`, `key`: `fear`, `value`: `rage`}}]}");
    scratch_json("den/trees/hare.json",
                 "{`creature`: {}, `blackboard`: {`fear`: 1, `pack.prey`: null}, `root`: {`type`: "
                 "`wait`, `name`: `hide`, `if`: `fear and hp`}}");
    scratch_json("den/trees/things/sore.json", "{`status`: {}}");
    scratch_json("den/maps/den.json",
                 "{`rows`: [`#@bh#`], `legend`: {`b`: {`creature`: `bear`, `name`: `bo`, "
                 "`blackboard`: {`fear`: 2}}, `h`: {`creature`: `hare`}},"
                 "`test`: {`expect`: [{`who`: `bo`, `that`: `fear >= 0`, `on`: 1}, {`who`: `bo`, "
                 "`fails`: `hide > squeal`, `never`: true}, {`who`: `hare`, `that`: `fear == 1`, "
                 "`runs`: `hide`, `on`: 1}]}}");
    *state = lsp_start(NULL, false);
    return 0;
}

static int stop(void **state)
{
    lsp_stop(*state);
    return 0;
}

static void open_in_den(LspClient *client, const char *name, const char *word)
{
    lsp_open_at(client, scratch_path(text_of("den/%s.json", name)), word);
}

static const char *place_text(const LspClient *client, const BtJson *location)
{
    const char *path = bt_json_text(location, "uri") + strlen("file://");
    return text_of("%s<%s> ", bt_path_name(path),
                   lsp_range_text(client, read_file(path), bt_json_field(location, "range")));
}

static const char *places(LspClient *client, const char *method, const char *name, const char *word)
{
    open_in_den(client, name, word);
    const BtJson *result = lsp_result(client, method, "`context`: {`includeDeclaration`: true}");
    assert_non_null(result);
    if (result->type == BT_JSON_OBJECT)
        return place_text(client, result);
    const char *text = "";
    BT_EACH_JSON (location, result)
        text = text_of("%s%s", text, place_text(client, location));
    return text;
}

static void it_goes_to_each_kind_of_definition(void **state)
{
    assert_string_equal(places(*state, "definition", "trees/cub", "lib/hi"), "hide.json<> ");
    assert_string_equal(places(*state, "definition", "trees/bear", "cub"), "cub.json<> ");
    assert_string_equal(places(*state, "definition", "trees/bear", "`fear"), "cub.json<fear> ");
    assert_string_equal(places(*state, "definition", "trees/lib/hide", "and fear"),
                        "cub.json<fear> ");
    assert_string_equal(places(*state, "definition", "trees/bear", "`hide"), "cub.json<hide> ");
    assert_string_equal(places(*state, "definition", "trees/cub", "`ability`: `nip"),
                        "cub.json<nip> ");
    assert_string_equal(places(*state, "definition", "trees/cub", "`sore"), "sore.json<> ");
    assert_string_equal(places(*state, "definition", "trees/cub", "`when"), "hide.json<when> ");
    assert_string_equal(places(*state, "definition", "maps/den", "`bear"), "bear.json<> ");
    assert_string_equal(places(*state, "definition", "maps/den", "> squeal"), "hide.json<squeal> ");
    assert_string_equal(places(*state, "definition", "maps/den", "hare`, `that`: `fear"),
                        "hare.json<fear> ");
}

static void references_stay_within_the_trees_that_share_a_name(void **state)
{
    assert_string_equal(places(*state, "references", "trees/hare", "`fear"),
                        "den.json<fear> hare.json<fear> hare.json<fear> ");
    assert_string_equal(places(*state, "references", "trees/bear", "`fear"),
                        "den.json<fear> den.json<fear> bear.json<fear> cub.json<fear> "
                        "cub.json<fear> cub.json<f\\u0065ar> hide.json<fear> ");
    assert_string_equal(places(*state, "references", "trees/bear", "`hide"),
                        "den.json<hide> bear.json<hide> cub.json<hide> ");
    assert_string_equal(places(*state, "references", "trees/things/sore", "{"), "cub.json<sore> ");
    assert_string_equal(places(*state, "references", "maps/den", "`hare"),
                        "den.json<hare> den.json<hare> ");
}

static const char *refusal(LspClient *client, const char *name, const char *word,
                           const char *new_name)
{
    open_in_den(client, name, word);
    return bt_json_text(
        bt_json_field(lsp_ask(client, "rename", text_of("`newName`: `%s`", new_name)), "error"),
        "message");
}

static void a_rename_that_would_change_behaviour_is_refused(void **state)
{
    assert_contains(refusal(*state, "trees/cub", "{`fear", "rage"), "bear.json already has");
    assert_contains(refusal(*state, "trees/cub", "{`fear", "enemy"), "already has a meaning");
    assert_contains(refusal(*state, "trees/cub", "{`fear", "two words"), "one word");
    assert_contains(refusal(*state, "trees/cub", "{`fear", "pack.fear"), "shared");
    assert_contains(refusal(*state, "trees/hare", "and hp", "life"), "No file declares");
    assert_contains(refusal(*state, "trees/hare", "pack.prey", "pack.meal"),
                    "outside this project");
    assert_contains(refusal(*state, "trees/hare", "`wait", "rest"), "Only a key");
    assert_contains(refusal(*state, "trees/hare", "`hide", "a > b"), "must not");
}

static int rename_to(LspClient *client, const char *new_name)
{
    const int files =
        lsp_apply(client, lsp_result(client, "rename", text_of("`newName`: `%s`", new_name)));
    lsp_send(
        client,
        text_of("{`method`: `textDocument/didClose`, `params`: {`textDocument`: {`uri`: `%s`}}}",
                client->uri));
    return files;
}

static void a_rename_reaches_every_file(void **state)
{
    open_in_den(*state, "trees/lib/hide", "and fear");
    assert_string_equal(lsp_range_text(*state, read_file(scratch_path("den/trees/lib/hide.json")),
                                       lsp_result(*state, "prepareRename", "")),
                        "fear");
    assert_int_equal(rename_to(*state, "dréad"), 4);
    open_in_den(*state, "trees/cub", "`nip");
    assert_int_equal(rename_to(*state, "big \\`bite\\`"), 1);
    open_in_den(*state, "maps/den", "`hide");
    assert_int_equal(rename_to(*state, "lie low"), 3);
    open_in_den(*state, "trees/cub", "`when");
    assert_int_equal(rename_to(*state, "on"), 2);

    const char *cub = read_file(scratch_path("den/trees/cub.json"));
    assert_contains(cub, requote("`on`: `order != '🐺 fear' and dréad`, `cry`: `fear`"));
    assert_contains(cub, "sees(fear)");
    assert_contains(read_file(scratch_path("den/maps/den.json")), "lie low > squeal");
    assert_int_equal(RUN("test", scratch_path("den/maps/den.json")).status, 0);
}

static const char *traces_of(const char *folder)
{
    static const char *const maps[] = {"keep", "menagerie", "classics/09-the-anthill"};
    BtText traces = {0};
    for (int i = 0; i < (int)(sizeof maps / sizeof *maps); i++) {
        const Ran ran = RUN("run", text_of("%s/maps/%s.json", folder, maps[i]), "--turns", "25",
                            "--keys", "tlllllt", "--seed", "1", "--trace");
        assert_int_equal(ran.status, 0);
        // The last line has a hash of the state, which includes the keys' names.
        bt_text_add_part(&traces, ran.out, (int)(strrchr(ran.out, '{') - ran.out));
    }
    return keep(bt_text_take(&traces));
}

static void renaming_keys_changes_only_their_names_in_the_traces(BT_UNUSED void **state)
{
    static const char *const keys[][2] = {{"guard", "route"},
                                          {"wolf", "pack.prey"},
                                          {"../maps/classics/anthill/nest", "store"},
                                          {"lib/search", "clue"}};
    const char *folder = scratch_path("copy");
    assert_int_equal(RUN("init", folder).status, 0);
    const char *before = traces_of(folder);
    LspClient *client = lsp_start(NULL, false);
    for (int i = 0; i < (int)(sizeof keys / sizeof *keys); i++) {
        lsp_open_at(client, text_of("%s/trees/%s.json", folder, keys[i][0]),
                    text_of("`%s`:", keys[i][1]));
        client->character -= 2;
        assert_true(rename_to(client, text_of("%sQQ", keys[i][1])) > 1);
    }
    lsp_stop(client);

    assert_int_equal(RUN("check", text_of("%s/maps/classics/02-the-manor.json", folder)).status, 0);
    char *after = keep(bt_duplicate_text(traces_of(folder)));
    assert_contains(after, "routeQQ");
    char *end = after;
    for (const char *at = after; *at; at++) {
        at += strncmp(at, "QQ", 2) == 0 ? 2 : 0;
        *end++ = *at;
    }
    *end = '\0';
    assert_same_lines("the traces", before, after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_goes_to_each_kind_of_definition, write_den, stop),
        cmocka_unit_test_setup_teardown(references_stay_within_the_trees_that_share_a_name,
                                        write_den, stop),
        cmocka_unit_test_setup_teardown(a_rename_that_would_change_behaviour_is_refused, write_den,
                                        stop),
        cmocka_unit_test_setup_teardown(a_rename_reaches_every_file, write_den, stop),
        cmocka_unit_test(renaming_keys_changes_only_their_names_in_the_traces),
    };
    return RUN_TESTS(tests);
}
