/* The language server's lifecycle, its answers to bad messages, and its diagnostics. */
#include "tests/support/lsp_client.h"

#include <string.h>
#include <sys/wait.h>

static int error_code(LspClient *client)
{
    const BtJson *code = bt_json_field(bt_json_field(lsp_response(client), "error"), "code");
    return code ? (int)code->number : 0;
}

static void requests_come_between_initialize_and_shutdown(BT_UNUSED void **state)
{
    LspClient *client = lsp_spawn(NULL);
    lsp_send(client, "{`id`: 1, `method`: `textDocument/hover`}");
    assert_int_equal(error_code(client), -32002);
    lsp_send(client, "{`id`: 2, `method`: `initialize`}");
    assert_int_equal(error_code(client), 0);
    lsp_send(client, "{`id`: 3, `method`: `initialize`}");
    assert_int_equal(error_code(client), -32600);
    lsp_send(client, "{`method`: `exit`}");
    int status = 0;
    waitpid(client->process, &status, 0);
    assert_int_equal(WEXITSTATUS(status), 1);
    fclose(client->to);
    fclose(client->from);
}

static void a_bad_message_gets_an_error_and_stops_nothing(BT_UNUSED void **state)
{
    LspClient *client = lsp_start(NULL, false);
    lsp_send(client, "{`id`: 1, ");
    assert_int_equal(error_code(client), -32700);
    lsp_send(client, repeated("[", 5000));
    assert_int_equal(error_code(client), -32700);
    lsp_send(client, "[1, 2]");
    assert_int_equal(error_code(client), -32600);
    lsp_send(client, "{`id`: 1, `method`: `no/such`}");
    assert_int_equal(error_code(client), -32601);
    lsp_send(client, "{`id`: 1, `method`: `textDocument/hover`, `params`: 7}");
    assert_int_equal(error_code(client), -32602);

    fprintf(client->to, "Content-Length: -5\r\n\r\n%s", repeated("junk", 500));
    lsp_send(client, "{`id`: 1, `method`: `no/such`}");
    assert_int_equal(error_code(client), -32700);
    assert_int_equal(error_code(client), -32601);

    const int mebibytes = 33;
    const char *mebibyte = repeated("01234567", 128 * 1024);
    fprintf(client->to, "Content-Length: %d\r\n\r\n", mebibytes * 1024 * 1024);
    for (int i = 0; i < mebibytes; i++)
        fputs(mebibyte, client->to);
    fflush(client->to);
    assert_contains(bt_json_text(bt_json_field(lsp_response(client), "error"), "message"),
                    "32 MiB");

    lsp_open(client, "far.json", "{`root`: {`type`: `wait`}}");
    client->line = 1000000;
    assert_null(lsp_result(client, "hover", ""));
    lsp_stop(client);
}

/* The one diagnostic's message, after the text that it marks. */
static const char *only_problem(LspClient *client, const char *name, const char *json)
{
    lsp_open(client, name, json);
    const BtJson *list = lsp_diagnostics(client, name);
    assert_int_equal(list->count, 1);
    return text_of("<%s> %s",
                   lsp_range_text(client, client->text, bt_json_field(list->first, "range")),
                   bt_json_text(list->first, "message"));
}

static void a_diagnostic_marks_the_exact_word(BT_UNUSED void **state)
{
    for (int counts_bytes = 0; counts_bytes <= 1; counts_bytes++) {
        LspClient *client = lsp_start(NULL, counts_bytes);
        assert_string_equal(
            only_problem(client, "a.json",
                         "\ufeff// 🐺\r\n{`root`: /* é🐺 */ {`type`: `wait`,\r\n`note`: `🐺`, `if`: "
                         "`'🐺\\u00e9' == order or enmy`,}}"),
            "<enmy> no key \"enmy\"; did you mean \"enemy\"?");
        assert_contains(only_problem(client, "a.json", "{`root`: {`type`: `wait`, `if`: `hp <`}}"),
                        "<\"> ");
        assert_contains(only_problem(client, "a.json", "{`root`: {`type`: `wiat`}}"), "<wiat> ");
        assert_contains(only_problem(client, "a.json", "{`root`: {`type`: `wait` `turns`: 2}}"),
                        "a comma is missing");
        assert_contains(
            only_problem(client, "a.json", "{`root`: {`type`: `subtree`, `file`: `gone.json`}}"),
            "<gone.json> cannot read");
        assert_contains(
            only_problem(
                client, "a.json",
                "{`root`: {`type`: `subtree`, `file`: `lib/fight.json`, `with`: {`fo`: `enemy`}}}"),
            "<fo> no parameter");
        lsp_stop(client);
    }
}

static void its_messages_are_those_of_check(BT_UNUSED void **state)
{
    const char *json = "{`creature`: {`enemies`: [`wolfs`], `senses`: {`hearing`: 0}}, `root`: "
                       "{`type`: `selector`, `children`: [{`type`: `move_to`, `target`: `noise`}, "
                       "{`type`: `wait`}, {`type`: `wander`}]}}";
    const char *said = RUN("check", scratch_json("deaf.json", json)).err;
    LspClient *client = lsp_start(NULL, false);
    lsp_open(client, "deaf.json", json);

    const BtJson *problems = lsp_diagnostics(client, "deaf.json");
    BT_EACH_JSON (found, problems) {
        const BtJson *severity = bt_json_field(found, "severity");
        assert_contains(said, text_of("%s: %s\n", severity->number == 2 ? "warning" : "note",
                                      bt_json_text(found, "message")));
    }
    assert_int_equal(problems->count, 3);
    lsp_stop(client);
}

static void an_unsaved_change_reaches_the_files_that_use_it(BT_UNUSED void **state)
{
    const char *nap =
        "{`params`: {`turns`: 2}, `root`: {`type`: `wait`, `turns`: `$turns`, `if`: `tired`}}";
    const char *cub = "{`creature`: {}, `blackboard`: {`tired`: true}, `root`: {`type`: `subtree`, "
                      "`file`: `nap.json`, `with`: {`turns`: 3}}}";
    scratch_json("den/nap.json", nap);
    scratch_json("den/cub.json", cub);
    LspClient *client = lsp_start(NULL, false);
    lsp_open(client, "den/nap.json", nap);
    assert_int_equal(lsp_diagnostics(client, "den/nap.json")->count, 0); // the cub declares `tired`
    lsp_open(client, "den/cub.json", cub);
    assert_int_equal(lsp_diagnostics(client, "den/cub.json")->count, 0);
    lsp_diagnostics(client, "den/nap.json");

    lsp_send(
        client,
        text_of(
            "{`method`: `textDocument/didChange`, `params`: {`textDocument`: {`uri`: `file://%s`}, "
            "`contentChanges`: [{`text`: `{\\`root\\`: {\\`type\\`: \\`wiat\\`}}`}]}}",
            scratch_path("den/nap.json")));
    const char *problems = keep(bt_json_print(lsp_diagnostics(client, "den/cub.json")));
    assert_contains(problems, "no parameter");
    assert_contains(problems, "nap.json:1: no node type");
    assert_string_equal(read_file(scratch_path("den/nap.json")), requote(nap));

    lsp_send(
        client,
        text_of(
            "{`method`: `textDocument/didClose`, `params`: {`textDocument`: {`uri`: `file://%s`}}}",
            scratch_path("den/nap.json")));
    assert_int_equal(lsp_diagnostics(client, "den/nap.json")->count, 0);
    assert_int_equal(lsp_diagnostics(client, "den/cub.json")->count, 0);
    lsp_stop(client);
}

static void an_open_map_does_not_hide_its_namesake(BT_UNUSED void **state)
{
    LspClient *client = lsp_start(NULL, false);
    lsp_open(client, "maps/rat.json", "{`rows`: [`#@r#`], `legend`: {`r`: {`creature`: `rat`}}}");
    assert_int_equal(lsp_diagnostics(client, "maps/rat.json")->count, 0);
    assert_contains(
        only_problem(client, "dungeon.json", "{`levels`: [{}, {`stock`: [{`creature`: `rta`}]}]}"),
        "<rta> ");
    lsp_stop(client);
}

static void an_edited_copy_finds_the_files_beside_its_original(BT_UNUSED void **state)
{
    static const char tree[] = "{`root`: {`type`: `subtree`, `file`: `nap.json`}}";
    scratch_json("course/nap.json", "{`root`: {`type`: `wait`}}");
    scratch_json("course/cub.json", tree);
    scratch_json("data/bestiary/lessons/one/lesson.txt", scratch_path("course/one.json"));
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    LspClient *client = lsp_start(NULL, false);
    unsetenv("XDG_DATA_HOME");
    lsp_open(client, "data/bestiary/lessons/one/cub.json", tree);
    assert_int_equal(lsp_diagnostics(client, "data/bestiary/lessons/one/cub.json")->count, 0);
    assert_contains(only_problem(client, "elsewhere/cub.json", tree), "nap.json");
    lsp_stop(client);
}

static void other_json_files_are_left_alone(BT_UNUSED void **state)
{
    static const char *const foreign[] = {
        "{`name`: `x`, `version`: `1`, `^`: 1}",
        "{`extends`: `./base.json`, `compilerOptions`: {^}}",
        "{`root`: true, `rules`: {^}}",
        "{`rows`: [{`id`: 1}], `total`: ^1}",
        "{^}",
        "[^",
    };
    LspClient *client = lsp_start(NULL, false);
    for (int i = 0; i < (int)(sizeof foreign / sizeof *foreign); i++) {
        lsp_open(client, text_of("other%d.json", i), foreign[i]);
        assert_null(lsp_result(client, "completion", ""));
    }
    // The next message is about this file, so none was sent about the others.
    lsp_open(client, "trees/new.json", "{^}");
    char header[100] = "";
    char body[400] = "";
    assert_non_null(fgets(header, sizeof header, client->from));
    assert_non_null(fgets(body, sizeof body, client->from));
    assert_non_null(fgets(body, (int)strtol(strchr(header, ' '), NULL, 10) + 1, client->from));
    assert_contains(body, "trees/new.json");
    lsp_stop(client);
}

static void it_serves_another_games_trees(BT_UNUSED void **state)
{
    LspClient *client = lsp_start("ai/examples/miner-nodes.json", false);
    assert_contains(only_problem(client, "mole.json", "{`root`: {`type`: `^wander`}}"),
                    "<wander> no node type");
    const char *types = keep(bt_json_print(lsp_result(client, "completion", "")));
    assert_contains(types, "\"work\"");
    assert_lacks(types, "\"move_to\"");
    lsp_stop(client);
}

static void each_suggestion_is_a_fix(BT_UNUSED void **state)
{
    static const char *const right =
        "{`params`: {`foe`: `enemy`}, `blackboard`: {`fear`: 0}, `creature`: {`color`: `green`, "
        "`shows`: [`fear`], `abilities`: {`slam`: {`does`: [{`type`: `status`, `name`: "
        "`poisoned`}]}}},\r\n"
        "`root`: {`type`: `perform`, `note`: `🐺`, `ability`: `slam`, `target`: `$foe`, `while`: "
        "`distance(attacker) < 3 and terrain(self) != 'water' and enemy.fear > fear and "
        "kind(enemy) == 'goblin'`}}";
    static const char *const slips[][2] = {
        {"perform", "preform"},
        {"target", "traget"},
        {"green", "grene"},
        {"$foe", "$fo"},
        {"distance", "distnce"},
        {"attacker", "atacker"},
        {"water", "watr"},
        {"enemy.fear", "enemy.feer"},
        {"goblin", "gobln"},
        {"poisoned", "poisend"},
        {"`ability`: `slam", "`ability`: `slan"},
        {"`status", "`statsu"},
        {"enemy.fear", "enmy.fear"},
    };
    LspClient *client = lsp_start(NULL, false);
    for (int i = 0; i < (int)(sizeof slips / sizeof *slips); i++) {
        lsp_open(client, "slip.json", replaced(right, slips[i][0], slips[i][1]));
        const char *found = keep(bt_json_print(lsp_diagnostics(client, "slip.json")));
        assert_contains(found, "did you mean");
        while (strchr(found, '`'))
            found = replaced(found, "`", "'");
        const BtJson *fixes =
            lsp_result(client, "codeAction", text_of("`context`: {`diagnostics`: %s}", found));
        assert_int_equal(fixes->count, 1);
        const BtJson *edit =
            bt_json_field(bt_json_field(fixes->first, "edit"), "changes")->first->first;
        assert_string_equal(lsp_edited(client, client->text, edit), requote(right));
    }
    lsp_stop(client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_come_between_initialize_and_shutdown),
        cmocka_unit_test(a_bad_message_gets_an_error_and_stops_nothing),
        cmocka_unit_test(a_diagnostic_marks_the_exact_word),
        cmocka_unit_test(its_messages_are_those_of_check),
        cmocka_unit_test(an_unsaved_change_reaches_the_files_that_use_it),
        cmocka_unit_test(an_open_map_does_not_hide_its_namesake),
        cmocka_unit_test(an_edited_copy_finds_the_files_beside_its_original),
        cmocka_unit_test(other_json_files_are_left_alone),
        cmocka_unit_test(it_serves_another_games_trees),
        cmocka_unit_test(each_suggestion_is_a_fix),
    };
    return RUN_TESTS(tests);
}
