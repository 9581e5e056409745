/* Random edits to every shipped tree, held to a model of what each should mean. */
#include "ai/base/json.h"
#include "ai/base/random.h"
#include "game/content/file_kinds.h"
#include "game/content/store.h"
#include "game/files/edit_log.h"
#include "game/files/folders.h"
#include "tests/support/testing.h"

#include <bestiary/tools.h>

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDITS_EACH = 30,
    MOST_NODES = 150,
};

typedef enum {
    STYLE_AS_SHIPPED,
    STYLE_CRLF,
    STYLE_TABS, // with a byte order mark
    STYLE_COUNT,
} TextStyle;

#define MARK "注"

static int marks;

/* Other than as shipped, most lines get a numbered comment, above or beside them. */
static char *restyled(const char *text, TextStyle style, BtRandom *random)
{
    const char *line_end = style == STYLE_CRLF ? "\r\n" : "\n";
    BtText out = {0};
    bt_text_add(&out, style == STYLE_TABS ? "\ufeff" : "");
    for (int length = 0; *text; text += length + (text[length] == '\n')) {
        length = (int)strcspn(text, "\n");
        const int indent = style == STYLE_TABS ? (int)strspn(text, " ") : 0;
        const int comment = style == STYLE_AS_SHIPPED ? -1 : bt_random_below(random, 4);
        if (comment == 0)
            bt_text_format(&out, "// " MARK "%d; שלום, \"}%s", marks++, line_end);
        bt_text_format(&out, "%s%.*s", repeated("\t", indent / 2), length - indent, text + indent);
        if (comment == 1 || comment == 2)
            bt_text_format(&out, comment == 1 ? " // " MARK "%d; ]," : " /* " MARK "%d; */",
                           marks++);
        bt_text_add(&out, line_end);
    }
    return keep(bt_text_take(&out));
}

/* A change removes a field by a null, which stays if there was nothing to remove. A change that
 * removes the last service leaves an empty list. */
static void drop_nulls(cJSON *json)
{
    for (cJSON *item = json->child, *next = NULL; item; item = next) {
        next = item->next;
        if (cJSON_IsNull(item) || (cJSON_IsArray(item) && !item->child))
            cJSON_Delete(cJSON_DetachItemViaPointer(json, item));
        else
            drop_nulls(item);
    }
}

static cJSON *model_of(const BtTree *tree)
{
    char *text = bt_json_print(bt_json_field(bt_tree_json(tree), "root"));
    cJSON *model = cJSON_Parse(text);
    free(text);
    return model;
}

typedef struct {
    cJSON *node, *container, *owner;
    int position;
} Spot;

static Spot find_in_model(const BtJson *json, Spot at, const BtJson *wanted)
{
    int position = 0;
    BT_EACH_JSON (item, json) {
        const Spot inner = {cJSON_GetArrayItem(at.node, position), at.node, at.container, position};
        const Spot found = find_in_model(item, inner, wanted);
        if (found.node)
            return found;
        position++;
    }
    return json == wanted ? at : (Spot){0};
}

static void insert_in_model(cJSON *list, int position, cJSON *item)
{
    const int count = cJSON_GetArraySize(list);
    cJSON_AddItemToArray(list, item);
    for (int i = position; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, position));
}

static void append_in_model(cJSON *node, const char *field, const char *json)
{
    cJSON *list = cJSON_GetObjectItem(node, field);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(node, field), cJSON_Parse(json));
}

static void wrap_in_model(Spot spot, const BtNodeType *parent, const char *json)
{
    const bool is_state = parent && strcmp(parent->name, "state_machine") == 0;
    cJSON *child = cJSON_CreateObject();
    while (spot.node->child) {
        cJSON *field = cJSON_DetachItemViaPointer(spot.node, spot.node->child);
        cJSON_AddItemToObject(child, keep(strdup(field->string)), field);
    }
    const char *moved[] = {"weight", "needs", "gives", "cost", is_state ? "name" : ""};
    for (int i = 0; i < BT_COUNT(moved); i++) {
        if (cJSON_HasObjectItem(child, moved[i]))
            cJSON_AddItemToObject(spot.node, moved[i], cJSON_DetachItemFromObject(child, moved[i]));
    }
    const bool is_composite = strstr(json, "sequence") != NULL;
    cJSON_AddStringToObject(spot.node, "type", is_composite ? "sequence" : "succeed");
    if (is_composite)
        cJSON_AddItemToArray(cJSON_AddArrayToObject(spot.node, "children"), child);
    else
        cJSON_AddItemToObject(spot.node, "child", child);
}

static void drop_rules_in_model(cJSON *rules, const char *state)
{
    for (int i = cJSON_GetArraySize(rules) - 1; i >= 0; i--) {
        const char *from =
            cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetArrayItem(rules, i), "from"));
        const char *to =
            cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetArrayItem(rules, i), "to"));
        if ((from && strcmp(from, state) == 0) || strcmp(to, state) == 0)
            cJSON_DeleteItemFromArray(rules, i);
    }
}

/* `plain` is the edit's node without its comments. */
static void edit_model(Spot spot, const BtTree *tree, const BtEdit *edit, const char *plain)
{
    const BtNodeId parent = bt_node_parent(tree, edit->node);
    switch (edit->kind) {
    case BT_EDIT_SET:
        cJSON_DeleteItemFromObject(spot.node, edit->settings->route[0]);
        if (edit->settings->value)
            cJSON_AddItemToObject(spot.node, edit->settings->route[0],
                                  cJSON_Parse(edit->settings->value));
        break;
    case BT_EDIT_FOLLOW:
        insert_in_model(spot.container, spot.position + (edit->places > 0), cJSON_Parse(plain));
        break;
    case BT_EDIT_APPEND:
    case BT_EDIT_SERVE:
        append_in_model(spot.node, edit->kind == BT_EDIT_SERVE ? "services" : "children", plain);
        break;
    case BT_EDIT_WRAP:
        wrap_in_model(spot, parent == BT_NO_NODE ? NULL : bt_node_type(tree, parent), plain);
        break;
    case BT_EDIT_MOVE:
        insert_in_model(spot.container, spot.position + edit->places,
                        cJSON_DetachItemViaPointer(spot.container, spot.node));
        break;
    case BT_EDIT_DELETE:
        drop_rules_in_model(cJSON_GetObjectItem(spot.owner, "transitions"),
                            bt_node_is_service(tree, edit->node) ? ""
                                                                 : bt_node_label(tree, edit->node));
        cJSON_Delete(cJSON_DetachItemViaPointer(spot.container, spot.node));
        if (!spot.container->child)
            cJSON_Delete(cJSON_DetachItemViaPointer(spot.owner, spot.container));
        break;
    }
}

static bool is_state(const BtTree *tree, BtNodeId node)
{
    return node > 0 &&
           strcmp(bt_node_type(tree, bt_node_parent(tree, node))->name, "state_machine") == 0;
}

/* Another branch may read the keys that a subtree declares. */
static bool holds_subtree(const BtTree *tree, BtNodeId top)
{
    for (BtNodeId node = top; node < bt_node_end(tree, top); node++) {
        if (strcmp(bt_node_type(tree, node)->name, "subtree") == 0)
            return true;
    }
    return false;
}

/* Whether the result may rightly fail to load, as when a new state has no name. */
static bool may_break(const BtTree *tree, const BtEdit *edit)
{
    const BtNodeId parent =
        edit->kind == BT_EDIT_APPEND ? edit->node : bt_node_parent(tree, edit->node);
    const char *type = parent == BT_NO_NODE ? "" : bt_node_type(tree, parent)->name;
    const bool changes_family = edit->kind == BT_EDIT_FOLLOW || edit->kind == BT_EDIT_APPEND ||
                                edit->kind == BT_EDIT_DELETE;
    if (edit->kind == BT_EDIT_DELETE && holds_subtree(tree, edit->node))
        return true;
    return bt_node_is_inherited(tree, 0)
               ? edit->kind != BT_EDIT_SERVE
               : changes_family && strstr("state_machine planner parallel", type);
}

static void fail_with(const BtEdit *edit, const char *fault, const char *before, const char *after)
{
    fputs(RUN_OTHER("/usr/bin/diff", write_file(scratch_path("before"), before),
                    write_file(scratch_path("after"), after))
              .out,
          stderr);
    fail_msg("edit %d of node %d: %s", edit->kind, edit->node, fault);
}

static void assert_comments_kept(const BtEdit *edit, const char *before, const char *after,
                                 const char *may_go)
{
    for (const char *at = before; (at = strstr(at, MARK)); at++) {
        char *comment = bt_format("%.*s;", (int)strcspn(at, ";"), at);
        if (!strstr(after, comment) && !strstr(may_go, comment))
            fail_with(edit, text_of("%s is lost", comment), before, after);
        free(comment);
    }
}

static void assert_line_ends_alike(const char *text)
{
    for (const char *at = text; strchr(text, '\r') && (at = strchr(at, '\n')); at++)
        assert_int_equal(at[-1], '\r');
}

typedef struct {
    ContentStore *content;
    BtRandom random;
    EditLog log;
    int made[BT_EDIT_DELETE + 1];
} Bench;

static BtTree *load(Bench *bench, const char *path)
{
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree =
        load_lone_tree(bench->content->registry, &bench->content->mounts, path, true, problems);
    bt_diagnostics_destroy(problems);
    return tree;
}

static BtEdit random_edit(Bench *bench, const BtTree *tree, const char **plain)
{
    static const BtSetting settings[] = {{{"note"}, "\"ночь \\\" // ]\""},
                                         {{"note"}, NULL},
                                         {{"if"}, "\"hp > 1\""},
                                         {{"if"}, NULL},
                                         {{"off"}, "false"},
                                         {{"off"}, NULL}};
    BtRandom *random = &bench->random;
    BtEdit edit = {bt_random_below(random, BT_EDIT_DELETE + 1),
                   bt_random_below(random, bt_tree_node_count(tree)),
                   .settings = &settings[bt_random_below(random, BT_COUNT(settings))],
                   .setting_count = 1,
                   .places = (int[]){-2, -1, 1, 2}[bt_random_below(random, 4)],
                   .spares_base = true};
    if (edit.kind == BT_EDIT_APPEND && edit.node > 0)
        edit.node = bt_node_parent(tree, edit.node);
    if (edit.kind == BT_EDIT_APPEND && bt_node_type(tree, edit.node)->role != BT_COMPOSITE)
        edit.kind = BT_EDIT_FOLLOW;
    *plain = edit.kind != BT_EDIT_WRAP    ? "{ \"type\": \"check\",\n  \"that\": \"hp\" }"
             : bt_random_below(random, 2) ? "{ \"type\": \"sequence\" }"
                                          : "{ \"type\": \"succeed\" }";
    const int comment = edit.kind == BT_EDIT_WRAP ? 0 : bt_random_below(random, 3);
    edit.json = comment == 0   ? *plain
                : comment == 1 ? text_of("// " MARK "%d;\n%s", marks++, *plain)
                               : text_of("%s // " MARK "%d;", *plain, marks++);
    return edit;
}

/* All the comments that lie in what the edit removes or replaces. */
static const char *what_may_go(const BtTree *tree, const BtEdit *edit)
{
    const bool removes_field =
        edit->kind == BT_EDIT_WRAP || (edit->kind == BT_EDIT_SET && !edit->settings->value);
    const BtJson *field = bt_json_field(bt_node_json(tree, edit->node), edit->settings->route[0]);
    if (edit->kind == BT_EDIT_DELETE && bt_node_is_inherited(tree, 0)) // a change may go with it
        return strstr(bt_tree_file_text(tree, 0), "extends");
    if (edit->kind == BT_EDIT_DELETE)
        return keep(
            bt_node_copy(tree, bt_node_is_service(tree, edit->node) || is_state(tree, edit->node)
                                   ? bt_node_parent(tree, edit->node)
                                   : edit->node));
    const bool has_parents_fields = is_state(tree, edit->node) ||
                                    bt_node_field(tree, edit->node, "weight") ||
                                    bt_node_field(tree, edit->node, "gives");
    return removes_field && (edit->kind == BT_EDIT_WRAP ? has_parents_fields : field != NULL)
               ? keep(bt_node_copy(tree, edit->node))
               : "";
}

static void make_random_edit(Bench *bench, const char *path)
{
    BtTree *tree = load(bench, path);
    const char *plain = NULL;
    const BtEdit edit = random_edit(bench, tree, &plain);
    cJSON *model = model_of(tree);
    const Spot spot = find_in_model(bt_json_field(bt_tree_json(tree), "root"),
                                    (Spot){.node = model}, bt_node_json(tree, edit.node));
    const BtEdited edited = spot.node && bt_tree_node_count(tree) < MOST_NODES
                                ? bt_tree_edit(tree, &edit)
                                : (BtEdited){.problem = ""};
    const char *before = bt_tree_file_text(tree, 0);
    if (edited.text) {
        assert_int_equal(edited.file, 0);
        assert_null(edit_log_write(&bench->log, &(Mounts){0}, path, text_hash(before), edited.text)
                        .problem);
        assert_comments_kept(&edit, before, edited.text, what_may_go(tree, &edit));
        assert_line_ends_alike(edited.text);
        BtTree *fresh = load(bench, path);
        if (fresh) {
            cJSON *meaning = model_of(fresh);
            edit_model(spot, tree, &edit, plain);
            drop_nulls(model);
            drop_nulls(meaning);
            if (!cJSON_Compare(model, meaning, true))
                fail_with(&edit, "means something else", before, edited.text);
            bench->made[edit.kind]++;
            cJSON_Delete(meaning);
        } else if (may_break(tree, &edit)) {
            assert_non_null(edit_log_step(&bench->log, &(Mounts){0}, -1, &(char *){0}));
        } else {
            fail_with(&edit, "does not load", before, edited.text);
        }
        bt_tree_destroy(fresh);
    } else {
        assert_lacks(edited.problem, "JSON");
    }
    free(edited.text);
    cJSON_Delete(model);
    bt_tree_destroy(tree);
}

static void edit_and_undo(Bench *bench, const char *path, const char *text)
{
    write_file(path, text);
    BtTree *tree = load(bench, path);
    const bool has_root = tree && bt_json_field(bt_tree_json(tree), "root");
    bt_tree_destroy(tree);
    for (int i = 0; has_root && i < EDITS_EACH; i++)
        make_random_edit(bench, path);
    while (bench->log.done > 0)
        assert_non_null(edit_log_step(&bench->log, &(Mounts){0}, -1, &(char *){0}));
    assert_string_equal(read_file(path), text);
}

static void random_edits_mean_what_they_say_keep_comments_and_can_be_undone(void **state)
{
    Bench bench = {content_create(mounts_for_map(NULL, NULL)),
                   {getenv("EDIT_SEED") ? strtoull(getenv("EDIT_SEED"), NULL, 10) : 1}};
    Paths files = {0};
    list_json_files(&files, "trees", true);
    *BT_PUSH(files) = strdup(scratch_json("heir.json", "{\n  `extends`: `guard.json`\n}\n"));
    *BT_PUSH(files) = strdup(scratch_json("heiress.json", "{`extends`: `townsfolk.json`}"));
    for (int i = 0; i < files.count; i++)
        write_file(scratch_path(files.items[i]), read_file(files.items[i]));
    for (int i = 0; i < files.count; i++) {
        const char *text = read_file(files.items[i]);
        for (TextStyle style = 0; style < STYLE_COUNT; style++)
            edit_and_undo(&bench, scratch_path(files.items[i]),
                          restyled(text, style, &bench.random));
    }
    for (int kind = 0; kind < BT_COUNT(bench.made); kind++) {
        assert_in_range(bench.made[kind], 100, INT32_MAX);
    }
    paths_release(&files);
    edit_log_release(&bench.log);
    content_destroy(bench.content);
}

static void a_comment_that_ends_in_a_comma_swallows_no_bracket(void **state)
{
    assert_string_equal(
        keep(bt_json_edit("{\"a\": 1, // one,\n \"b\": 2}", &(BtSetting){{"b"}, NULL})),
        "{\"a\": 1 // one,\n }");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_mean_what_they_say_keep_comments_and_can_be_undone),
        cmocka_unit_test(a_comment_that_ends_in_a_comma_swallows_no_bracket),
    };
    return RUN_TESTS(tests);
}
