/* Removes all that it can from a failing test's scene, one piece at a time. */
#include "game/tools/repair.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "game/content/map.h"
#include "game/sim/world/entities.h"
#include "game/tools/jobs.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *start;
    int length;
} Glyph;

/* What is left of the scene. */
typedef struct {
    Glyph *cells; // in reading order
    int width, height;
    char *keys;
    int32_t turns;
} Scene;

/* The result of playing a scene. A removal is kept only if the test still fails in the same way. */
typedef struct {
    bool has_failed;
    int32_t turn;
    int subjects;          // how many creatures the expectation names, at the start
    const BtJson *decider; // the node that chose the failing creature's action, or NULL
} Verdict;

typedef struct {
    Game *game;
    Failure failure;
    Scene scene;
    Verdict wanted;
    bool has_places; // the map names cells by position, so only the last row or column may be cut
    int first_cut;   // the number of the first cut in the current batch of jobs
    int found;       // the first cut in that batch after which the test still fails, or -1
} Shrinker;

static const Glyph floor_glyph = {".", 1};

static Scene scene_copy(const Scene *scene)
{
    Scene copy = *scene;
    copy.cells = bt_duplicate(scene->cells, scene->width * scene->height, sizeof(Glyph));
    copy.keys = bt_duplicate_text(scene->keys);
    return copy;
}

static void scene_release(Scene *scene)
{
    free(scene->cells);
    free(scene->keys);
}

static Scene read_scene(const Map *map, const MapTest *test)
{
    const BtJson *rows = bt_json_field(map->file->root, "rows");
    Scene scene = {.height = rows->count,
                   .keys = bt_duplicate_text(test->keys ? test->keys : ""),
                   .turns = test->turns};
    BT_EACH_JSON (row, rows) {
        int width = 0;
        for (const char *at = row->text; *at; at += bt_glyph_length(at))
            width++;
        scene.width = bt_max(scene.width, width);
    }
    scene.cells = bt_allocate(scene.width * scene.height, sizeof(Glyph));
    Glyph *cell = scene.cells;
    BT_EACH_JSON (row, rows) {
        const char *at = row->text;
        for (int x = 0; x < scene.width; x++) {
            *cell++ = *at ? (Glyph){at, bt_glyph_length(at)} : (Glyph){"#", 1};
            at += *at ? bt_glyph_length(at) : 0;
        }
    }
    return scene;
}

/* --- The scene as a map */

static bool is_glyph(Glyph glyph, const char *text)
{
    return (int)strlen(text) == glyph.length &&
           strncmp(glyph.start, text, (size_t)glyph.length) == 0;
}

static bool has_glyph(const Scene *scene, const char *text)
{
    for (int i = 0; i < scene->width * scene->height; i++) {
        if (is_glyph(scene->cells[i], text))
            return true;
    }
    return false;
}

static void add_rows(BtText *out, const Scene *scene)
{
    bt_text_add(out, "  \"rows\": [");
    for (int y = 0; y < scene->height; y++) {
        BtText row = {0};
        for (const Glyph *cell = &scene->cells[y * scene->width];
             cell < &scene->cells[(y + 1) * scene->width]; cell++)
            bt_text_add_part(&row, cell->start, cell->length);
        bt_text_add(out, y > 0 ? ",\n    " : "\n    ");
        bt_text_add_owned(out, bt_json_quote(bt_text_view(&row)));
        bt_text_release(&row);
    }
    bt_text_add(out, "\n  ],\n");
}

static void add_field(BtText *out, const char *indent, const BtJson *field)
{
    bt_text_add(out, indent);
    bt_text_add_owned(out, bt_json_quote(field->name));
    bt_text_add(out, ": ");
    bt_text_add_owned(out, bt_json_print(field));
}

static void add_legend(BtText *out, const Scene *scene, const BtJson *legend)
{
    bt_text_add(out, "  \"legend\": {");
    const char *separator = "\n    ";
    BT_EACH_JSON (entry, legend) {
        if (!has_glyph(scene, entry->name))
            continue;
        add_field(out, separator, entry);
        separator = ",\n    ";
    }
    bt_text_add(out, "\n  },\n");
}

static void add_test(BtText *out, const Shrinker *shrinker, const Scene *scene)
{
    char *claim = bt_json_print(shrinker->failure.claim->json);
    bt_text_format(out, "  \"test\": { \"seed\": \"%" PRIu64 "\", \"turns\": %d, ",
                   shrinker->failure.seed, scene->turns);
    if (*scene->keys) {
        bt_text_add(out, "\"keys\": ");
        bt_text_add_owned(out, bt_json_quote(scene->keys));
        bt_text_add(out, ", ");
    }
    bt_text_format(out, "%s\"expect\": [\n    %s\n  ] }\n",
                   shrinker->failure.test->autopilot ? "\"autopilot\": true, " : "", claim);
    free(claim);
}

/* `creatures` replaces the map's own list, unless it is NULL. */
static char *map_text(const Shrinker *shrinker, const Scene *scene, const Paths *creatures)
{
    static const char *const rewritten[] = {"$schema", "title",  "intro", "lesson",   "opening",
                                            "rows",    "legend", "test",  "creatures"};
    const BtJson *top = shrinker->game->map->file->root;
    BtText out = {0};
    bt_text_add(&out, "{\n");
    BT_EACH_JSON (field, top) {
        bool is_kept = true;
        for (int i = 0; i < BT_COUNT(rewritten) - !creatures; i++)
            is_kept = is_kept && strcmp(field->name, rewritten[i]) != 0;
        if (is_kept) {
            add_field(&out, "  ", field);
            bt_text_add(&out, ",\n");
        }
    }
    for (int i = 0; creatures && i < creatures->count; i++) {
        bt_text_add(&out, i == 0 ? "  \"creatures\": [" : ", ");
        bt_text_add_owned(&out, bt_json_quote(creatures->items[i]));
        bt_text_add(&out, i + 1 == creatures->count ? "],\n" : "");
    }
    add_rows(&out, scene);
    add_legend(&out, scene, bt_json_field(top, "legend"));
    add_test(&out, shrinker, scene);
    bt_text_add(&out, "}\n");
    return bt_text_take(&out);
}

static Map *read_map(const Shrinker *shrinker, const Scene *scene)
{
    char *text = map_text(shrinker, scene, NULL);
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *file =
        bt_document_parse(shrinker->game->map->file->path, text, (int)strlen(text), ignored);
    Map *map = file ? map_read(shrinker->game->content, file, ignored) : NULL;
    bt_diagnostics_destroy(ignored);
    free(text);
    return map;
}

/* --- Testing whether the smaller scene still fails */

static int count_subjects(const Game *game, const Expectation *claim)
{
    int count = 0;
    EACH_ACTOR (actor, game_world(game))
        count += game_actor_is_called(game, actor, claim->who) ||
                 (claim->beside && game_actor_is_called(game, actor, claim->beside));
    return count;
}

static const BtJson *decider_of(Game *game, const Expectation *claim)
{
    EACH_ACTOR (actor, game_world(game)) {
        const ActorHistory *history = game_history(game, actor);
        if (!history || !history->trace || !game_actor_is_called(game, actor, claim->who) ||
            claim_holds_for(game, claim, actor) != claim->never)
            continue;
        const BtNodeId node = bt_trace_decider(history->trace);
        return node == BT_NO_NODE ? NULL
                                  : bt_node_json(species_of(game_world(game), actor)->tree, node);
    }
    return NULL;
}

static Verdict judge(const Shrinker *shrinker, const Scene *scene)
{
    Map *map = read_map(shrinker, scene);
    if (!map)
        return (Verdict){0};
    Game game = side_game(shrinker->game, map, content_cast(shrinker->game->content),
                          shrinker->failure.seed);
    const Expectation *claim = map->test->expectations.items;
    Verdict verdict = {.subjects = count_subjects(&game, claim)};
    verdict.has_failed = play_test(&game, map->test) != NULL;
    verdict.turn = game_world(&game)->turn;
    verdict.decider = decider_of(&game, claim);
    timeline_destroy(game.timeline);
    map_destroy(map);
    return verdict;
}

/* Whether the test fails in the same way as before. An expectation that something happens must keep
 * all the creatures that it names, or it would fail only because they are missing. */
static bool fails_alike(const Shrinker *shrinker, Verdict verdict)
{
    const bool needs_all = !shrinker->failure.claim->never;
    return verdict.has_failed && verdict.decider == shrinker->wanted.decider &&
           (needs_all ? verdict.subjects == shrinker->wanted.subjects
                      : verdict.subjects > 0 || shrinker->wanted.subjects == 0);
}

/* --- Cutting the scene. A cut removes one row, column, cell or key press. The cuts are numbered in
 * that order. */

static int count_cuts(const Scene *scene)
{
    return scene->height + scene->width + scene->height * scene->width + (int)strlen(scene->keys);
}

static void cut_line(Scene *scene, int row, int column)
{
    int kept = 0;
    for (int i = 0; i < scene->width * scene->height; i++) {
        if (i / scene->width != row && i % scene->width != column)
            scene->cells[kept++] = scene->cells[i];
    }
    scene->height -= row >= 0;
    scene->width -= column >= 0;
}

/* Returns false if there is nothing to cut there. */
static bool make_cut(const Shrinker *shrinker, Scene *scene, int cut)
{
    if (cut < scene->height + scene->width) {
        const bool is_row = cut < scene->height;
        const int size = is_row ? scene->height : scene->width;
        const int from_end = is_row ? cut : cut - scene->height;
        if (size == 1 || (from_end > 0 && shrinker->has_places))
            return false;
        cut_line(scene, is_row ? size - 1 - from_end : -1, is_row ? -1 : size - 1 - from_end);
        return true;
    }
    cut -= scene->height + scene->width;
    if (cut < scene->height * scene->width) {
        const bool is_plain = is_glyph(scene->cells[cut], ".") || is_glyph(scene->cells[cut], "#");
        scene->cells[cut] = floor_glyph;
        return !is_plain;
    }
    char *key = scene->keys + (cut - scene->height * scene->width);
    memmove(key, key + 1, strlen(key));
    return true;
}

static void try_cut(void *context, int index, BtText *result)
{
    const Shrinker *shrinker = context;
    Scene scene = scene_copy(&shrinker->scene);
    if (make_cut(shrinker, &scene, shrinker->first_cut + index) &&
        fails_alike(shrinker, judge(shrinker, &scene)))
        bt_text_add(result, "kept the failure");
    scene_release(&scene);
}

static bool take_cut(void *context, int index, BT_UNUSED const char *result, int size)
{
    Shrinker *shrinker = context;
    shrinker->found = size > 0 ? shrinker->first_cut + index : -1;
    return size == 0;
}

/* Tries each cut once, and keeps those after which the test still fails in the same way. Returns
 * whether it kept any. */
static bool cut_all(Shrinker *shrinker, int jobs)
{
    bool has_cut = false;
    for (shrinker->first_cut = 0;; shrinker->first_cut = shrinker->found) {
        shrinker->found = -1;
        jobs_run(&(Jobs){"cuts", count_cuts(&shrinker->scene) - shrinker->first_cut, jobs, shrinker,
                         try_cut, take_cut});
        if (shrinker->found < 0)
            return has_cut;
        has_cut = make_cut(shrinker, &shrinker->scene, shrinker->found);
    }
}

static bool names_a_place(const BtJson *json)
{
    bool does =
        (json->type == BT_JSON_ARRAY && json->count == 2 && json->first->type == BT_JSON_NUMBER) ||
        (json->text &&
         (strstr(json->text, "place(") || strstr(json->text, "x(") || strstr(json->text, "y(")));
    for (const BtJson *item = json->first; item && !does; item = item->next)
        does = names_a_place(item);
    return does;
}

/* How many turns the shrunk test must play: up to the failure, and up to every turn that its
 * expectation names, or it could never pass. */
static int32_t turns_needed(const Expectation *claim, int32_t failed_on)
{
    return bt_max(bt_max(bt_max(failed_on, 1), bt_max(claim->on, claim->by)),
                  bt_max(claim->from, claim->until));
}

char *shrink_scene(Game *game, Failure failure, const char *path, int jobs)
{
    Shrinker shrinker = {game, failure, read_scene(game->map, failure.test)};
    const BtJson *legend = bt_json_field(game->map->file->root, "legend");
    shrinker.has_places = (legend && names_a_place(legend)) || names_a_place(failure.claim->json);
    shrinker.wanted = judge(&shrinker, &shrinker.scene);
    while (cut_all(&shrinker, jobs))
        continue;
    shrinker.scene.turns = turns_needed(failure.claim, judge(&shrinker, &shrinker.scene).turn);
    Map *map = read_map(&shrinker, &shrinker.scene);
    World *world = map ? map_start(map, content_cast(game->content), failure.seed) : NULL;
    Paths creatures = world ? creature_files(world, path, NULL) : (Paths){0};
    char *text = map_text(&shrinker, &shrinker.scene, &creatures);
    paths_release(&creatures);
    world_destroy(world);
    map_destroy(map);
    scene_release(&shrinker.scene);
    return text;
}
