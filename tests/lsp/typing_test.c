/* The help that the language server gives at the cursor: completions, hovers and the outline. */
#include "ai/base/random.h"
#include "game/files/folders.h"
#include "tests/support/lsp_client.h"

#include <string.h>

#define NODE(fields)                                                                  \
    "// 🐺\r\n{`blackboard`: {`fear`: 0, `pack.prey`: null}, `tables`: {`grudge`: " \
    "{}},\r\n`about`: `🐺`, `root`: {" fields

static int start(void **state)
{
    *state = lsp_start(NULL, false);
    return 0;
}

static int stop(void **state)
{
    lsp_stop(*state);
    return 0;
}

static const BtJson *completion_of(LspClient *client, const char *json, const char *label)
{
    lsp_open(client, strstr(json, "`rows`") ? "maps/den.json" : "trees/cub.json", json);
    const BtJson *items = lsp_result(client, "completion", "");
    BT_EACH_JSON (item, items) {
        if (strcmp(bt_json_text(item, "label"), label) == 0)
            return item;
    }
    return NULL;
}

static void each_place_offers_its_own_words(void **state)
{
    static const struct {
        const char *json, *offered, *not_offered;
    } cases[] = {
        {NODE("`type`: `^`}}"), "selector", "fear"},
        {NODE("`type`: ^"), "selector", "type"},
        {NODE("^ `type`: `wait`}}"), "turns", "type"},
        {NODE("`type`: `pick`, `choose`: `^"), "weighted", "fear"},
        {NODE("`type`: `pick`, `from`: `^"), "cells", "distance("},
        {NODE("`type`: `pick`, `from`: `^"), "grudge", "hp"},
        {NODE("`type`: `wait`, `off`: ^}}"), "true", "fear"},
        {NODE("`type`: `wait`, `if`: `hp < ^"), "fear", "selector"},
        {NODE("`type`: `wait`, `turns`: `^`}}"), "distance(", "selector"},
        {NODE("`type`: `wait`, `if`: `count(^`}}"), "enemies", "selector"},
        {NODE("`type`: `wait`, `if`: `terrain(self) == '^"), "water", "fear"},
        {NODE("`type`: `wait`, `if`: `has(enemy, '^')"), "poisoned", "fear"},
        {NODE("`type`: `wait`, `if`: `alertness == 'a^"), "alert", "fear"},
        {NODE("`type`: `set`, `key`: `^"), "fear", "hp"},
        {NODE("`type`: `clear`, `key`: `^"), "noise", "hp"},
        {NODE("`type`: `set`, `key`: `grudge[^"), "enemy", "selector"},
        {NODE("`type`: `subtree`, `file`: `^"), "lib/fight.json", "fear"},
        {NODE("`type`: `subtree`, `file`: `lib/fight.json`, `with`: {^"), "foe", "type"},
        {NODE("`type`: `subtree`, `file`: `lib/fight.json`, `with`: {`foe`: `^"), "attacker",
         "foe"},
        {NODE("`type`: `planner`, `children`: [{`type`: `wait`, `^"), "gives", "goal"},
        {NODE("`type`: `selector`, `children`: [{`type`: `wait`, `^"), "turns", "gives"},
        {NODE("`type`: `drop`, `item`: `^"), "stone", "rat"},
        {"{`params`: {`foe`: null}, `root`: {`type`: `flee`, `from`: `$^", "foe", "enemy"},
        {"{`root`: {`type`: `wait`, `if`: `enemy.^`}, `creature`: {`shows`: [`mood`]}}", "mood",
         "hp"},
        {"{`root`: {`type`: `perform`, `ability`: `^`}, `creature`: {`abilities`: {`slam`: {}}}}",
         "slam", "hp"},
        {"{`creature`: {`on`: {^", "hurt", "hp"},
        {"{`creature`: {`can`: [^", "fly", "hp"},
        {"{`creature`: {`on`: {`hurt`: {`does`: [{`type`: `^", "spawn", "wait"},
        {"{`creature`: {`on`: {`hurt`: {`does`: [{`type`: `status`, `name`: `^", "poisoned", "rat"},
        {"{`extends`: `^", "guard.json", "cub.json"},
        {"{`extends`: `goblin.json`, `changes`: [{`before`: `^", "fight", "hp"},
        {"{`extends`: `goblin.json`, `changes`: [{`change`: `fight`, `fields`: {^", "with",
         "turns"},
        {"{`rows`: [`#`], `legend`: {`r`: {`creature`: `^", "rat", "stone"},
        {"{`rows`: [`#`], `legend`: {`g`: {`creature`: `guard`, `blackboard`: {^", "route",
         "creature"},
        {"{`rows`: [`#`], `legend`: {`g`: {`creature`: `guard`, `name`: `al`}}, `test`: {`expect`: "
         "[{`who`: `^",
         "al", "hp"},
        {"{`rows`: [`#`], `legend`: {`g`: {`creature`: `guard`, `name`: `al`}}, `test`: {`expect`: "
         "[{`who`: `al`, `that`: `^",
         "route", "al"},
        {"{`rows`: [`#`], `legend`: {}, `test`: {`expect`: [{`who`: `goblin`, `runs`: `^", "fight",
         "hp"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        if (!completion_of(*state, cases[i].json, cases[i].offered) ||
            completion_of(*state, cases[i].json, cases[i].not_offered))
            fail_msg("%s should offer %s, and not %s", cases[i].json, cases[i].offered,
                     cases[i].not_offered);
    }
}

static void a_completion_replaces_just_the_word(void **state)
{
    static const struct {
        const char *json, *label, *result;
    } cases[] = {
        {NODE("`if`: `'🐺' == order or f^x > 1`"), "fear", NODE("`if`: `'🐺' == order or fear > 1`")},
        {NODE("`if`: `not pack.p^`"), "pack.prey", NODE("`if`: `not pack.prey`")},
        {NODE("`type`: ^}"), "wait", NODE("`type`: `wait`}")},
        {NODE("`type`: wa^}"), "wait", NODE("`type`: `wait`}")},
        {NODE("wh^ }"), "while", NODE("`while`:  }")},
        {NODE("`wh^`: 1}"), "while", NODE("`while`: 1}")},
        {NODE("`type`: `subtree`, `file`: `lib/f^`"), "lib/fight.json",
         NODE("`type`: `subtree`, `file`: `lib/fight.json`")},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const BtJson *item = completion_of(*state, cases[i].json, cases[i].label);
        assert_non_null(item);
        const LspClient *client = *state;
        assert_string_equal(lsp_edited(client, client->text, bt_json_field(item, "textEdit")),
                            requote(cases[i].result));
    }
}

static const char *hover(LspClient *client, const char *json)
{
    lsp_open(client, "trees/cub.json", json);
    return bt_json_text(bt_json_field(lsp_result(client, "hover", ""), "contents"), "value");
}

static void a_hover_gives_the_reference(void **state)
{
    assert_contains(hover(*state, NODE("`type`: `cool^down`}}")), "count_failures: true or false");
    assert_contains(hover(*state, NODE("`type`: `wait`, `tu^rns`: 1}}")),
                    "a whole number from 1, or an expression");
    assert_contains(hover(*state, NODE("`if`: `sees(ene^my)`}}")), "enemy: an entity, read-only");
    assert_contains(hover(*state, NODE("`if`: `se^es(enemy)`}}")), "whether it perceives");
    assert_contains(hover(*state, NODE("`if`: `count(fri^ends)`}}")), "a group");
    assert_contains(hover(*state, NODE("`if`: `fe^ar`}}")), "cub.json:\nfear: 0");
    assert_contains(hover(*state, NODE("`type`: `subtree`, `file`: `lib/fi^ght.json`}}")),
                    "Parameters:\nfoe: \"enemy\"");
    assert_contains(hover(*state, "{`creature`: {`on`: {`hit`: {`does`: [{`type`: `pu^sh`"),
                    "slides away");
    assert_string_equal(hover(*state, NODE("`note`: `ene^my`}}")), "");
}

static void add_outline(BtText *text, const BtJson *symbols)
{
    BT_EACH_JSON (symbol, symbols) {
        bt_text_format(text, "(%s", bt_json_text(symbol, "name"));
        add_outline(text, bt_json_field(symbol, "children"));
        bt_text_add(text, ")");
    }
}

static void the_outline_follows_the_tree(void **state)
{
    LspClient *client = *state;
    lsp_open(client, "trees/cub.json",
             NODE("`type`: `selector`, `children`: [{`type`: `invert`, `name`: `🐺 hunt`, `child`: "
                  "{`type`: `eat`}}, {`type`: `wait`}]}}"));
    const BtJson *symbols = lsp_result(client, "documentSymbol", "");
    BtText outline = {0};
    add_outline(&outline, symbols);
    assert_string_equal(keep(bt_text_take(&outline)),
                        "(fear)(pack.prey)(grudge)(selector(🐺 hunt(eat))(wait))");
    assert_string_equal(
        lsp_range_text(client, client->text, bt_json_field(symbols->first, "range")), "fear");
}

/* Each file is cut off at one place, and loses the rest of a string at another. */
static void any_cut_of_a_shipped_file_is_answered(BT_UNUSED void **state)
{
    Paths files = {0};
    list_json_files(&files, "trees", true);
    list_json_files(&files, "maps", true);
    const char *seed = getenv("SEED");
    uint64_t random = seed ? strtoull(seed, NULL, 10) : 1;
    LspClient *client = lsp_start(NULL, false);
    for (int i = 0; i < files.count * 2; i++) {
        const char *text = read_file(files.items[i / 2]);
        random = bt_hash(random, (uint64_t)i);
        int cut = 1 + (int)(random % (strlen(text) - 2));
        while ((text[cut] & 0xc0) == 0x80)
            cut--;
        const char *rest = i % 2 == 0 ? "" : text + cut + strcspn(text + cut, "\"");
        const char *name = text_of("cut/%s", files.items[i / 2]);
        lsp_open_text(client, scratch_path(name), text, 0);
        lsp_diagnostics(client, name);
        lsp_open_text(client, scratch_path(name), text_of("%.*s%s", cut, text, rest), (size_t)cut);
        const BtJson *problems = lsp_diagnostics(client, name);
        const BtJson *items = lsp_result(client, "completion", "");
        BT_EACH_JSON (item, items) {
            const BtJson *range = bt_json_field(bt_json_field(item, "textEdit"), "range");
            assert_int_equal(bt_json_field(bt_json_field(range, "start"), "line")->number,
                             client->line);
        }
        lsp_result(client, "hover", "");

        assert_true(problems->count > 0 || *rest);
        BT_EACH_JSON (problem, problems)
            lsp_range_text(client, client->text, bt_json_field(problem, "range"));
        lsp_send(
            client,
            text_of(
                "{`method`: `textDocument/didClose`, `params`: {`textDocument`: {`uri`: `%s`}}}",
                client->uri));
        lsp_diagnostics(client, name);
    }
    lsp_stop(client);
    paths_release(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_place_offers_its_own_words, start, stop),
        cmocka_unit_test_setup_teardown(a_completion_replaces_just_the_word, start, stop),
        cmocka_unit_test_setup_teardown(a_hover_gives_the_reference, start, stop),
        cmocka_unit_test_setup_teardown(the_outline_follows_the_tree, start, stop),
        cmocka_unit_test(any_cut_of_a_shipped_file_is_answered),
    };
    return RUN_TESTS(tests);
}
