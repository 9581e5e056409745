/* The maps in tests/scenarios: as they are, turned and mirrored, and with their idea taken out. */
#include "ai/base/json.h"
#include "game/files/folders.h"
#include "game/sim/world/level.h"
#include "tests/support/testing.h"

#include <cJSON.h>

/* The file without its comments, to delete. */
static cJSON *load_json(const char *path)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtDocument *file = bt_document_load(path, 1, diagnostics);
    assert_non_null(file);
    cJSON *json = cJSON_Duplicate(file->parsed, true);
    bt_document_destroy(file);
    bt_diagnostics_destroy(diagnostics);
    return json;
}

static char *save_json(const char *name, const cJSON *json)
{
    return write_file(scratch_path(name), keep(cJSON_Print(json)));
}

/* Flips a map left to right, or about its diagonal. By turns, the two give all eight ways round. */
typedef struct {
    bool is_diagonal;
    int width;
} Flip;

static int flipped_direction(Flip flip, int direction)
{
    return direction_turned(flip.is_diagonal ? DIRECTION_WEST : DIRECTION_NORTH, -direction);
}

static void flip_values(cJSON *json, Flip flip)
{
    static const char steps[] = "kulnjbhy";
    if (cJSON_GetArraySize(json) == 2 && cJSON_IsArray(json) && cJSON_IsNumber(json->child)) {
        const double x = json->child->valuedouble;
        const double y = json->child->next->valuedouble;
        cJSON_SetNumberHelper(json->child, flip.is_diagonal ? y : flip.width - 1 - x);
        cJSON_SetNumberHelper(json->child->next, flip.is_diagonal ? x : y);
    } else if (json->string && strcmp(json->string, "facing") == 0) {
        int direction = 0;
        while (strcmp(direction_names[direction], json->valuestring) != 0)
            direction++;
        cJSON_SetValuestring(json, direction_names[flipped_direction(flip, direction)]);
    } else if (json->string && strcmp(json->string, "keys") == 0) {
        for (char *key = json->valuestring; *key; key++) {
            if (*key == 'i' && strlen(key) > 2)
                key += 2; // an item's letter and what to do with it
            else if (strchr(steps, *key))
                *key = steps[flipped_direction(flip, (int)(strchr(steps, *key) - steps))];
        }
    }
    for (cJSON *child = json->child; child; child = child->next)
        flip_values(child, flip);
}

static void flip_map(cJSON *map, bool is_diagonal)
{
    const cJSON *rows = cJSON_GetObjectItem(map, "rows");
    const int width = (int)strlen(rows->child->valuestring);
    const int height = cJSON_GetArraySize(rows);
    cJSON *flipped = cJSON_CreateArray();
    for (int y = 0; y < (is_diagonal ? width : height); y++) {
        char *row = repeated("#", is_diagonal ? height : width);
        for (int x = 0; row[x]; x++)
            row[x] = cJSON_GetArrayItem(rows, is_diagonal ? x : y)
                         ->valuestring[is_diagonal ? y : width - 1 - x];
        cJSON_AddItemToArray(flipped, cJSON_CreateString(row));
    }
    cJSON_ReplaceItemInObject(map, "rows", flipped);
    flip_values(map, (Flip){is_diagonal, width});
}

/* WAYS=N in the environment tries fewer, for a slow build. */
static int ways(void)
{
    return getenv("WAYS") ? (int)strtol(getenv("WAYS"), NULL, 10) : 8;
}

static void save_every_way_round(cJSON *map, const char *name)
{
    for (int way = 0; way < ways(); way++) {
        flip_map(map, way % 2);
        save_json(text_of("%s-%d.json", name, way), map);
    }
}

static void assert_all_pass(const char *folder, int count)
{
    const Ran ran = RUN("test", scratch_path(folder));
    assert_contains(strstr(ran.out, "FAILED") ? strstr(ran.out, "FAILED") - 60
                                              : ran.out + strlen(ran.out) - 30,
                    text_of("%d passed, 0 failed", count));
}

static void the_known_faults_are_absent_every_way_round(void **state)
{
    Paths files = {0};
    list_json_files(&files, "tests/scenarios/faults", false);
    for (int i = 0; i < files.count; i++) {
        cJSON *map = load_json(files.items[i]);
        save_every_way_round(map, text_of("turned/%s", keep(path_stem(files.items[i]))));
        cJSON_Delete(map);
    }
    assert_all_pass("turned", files.count * ways());
    assert_true(files.count >= 15);
    paths_release(&files);
}

/* The map's subject, which it calls X, becomes another kind. An `hp` of 0 leaves it its own. */
static void recast(cJSON *map, const char *kind, int hp)
{
    for (cJSON *entry = cJSON_GetObjectItem(map, "legend")->child; entry; entry = entry->next) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name"));
        if (!name || strcmp(name, "X") != 0)
            continue;
        cJSON_ReplaceItemInObject(entry, "creature", cJSON_CreateString(kind));
        if (hp > 0)
            cJSON_AddNumberToObject(entry, "hp", hp);
    }
}

#define BRAWLERS "bloodhound captain goblin guard kobold ogre spider vampire wolf zombie "
#define OTHERS \
    "bloat dog forager jelly medic sentinel sentry shopkeeper soldier townsfolk villager "

static void no_exploit_works_on_any_creature_to_which_it_applies(void **state)
{
    static const struct {
        const char *map, *kinds;
        int hp; // enough to outlive the first arrows
    } exploits[] = {
        {"bars", BRAWLERS OTHERS, 100},
        {"leash", BRAWLERS OTHERS "monkey shaman", 100},
        {"sniped", BRAWLERS OTHERS "archer bat cat monkey rat", 100},
        {"decoy", BRAWLERS "bloat sentinel"},
        {"pillar", BRAWLERS "jelly sentinel"},
        {"door-dance", "captain goblin guard kobold zombie"},
        {"behind-archer", "captain guard"},
        {"blocked-shot", "archer soldier"},
        {"dead-foe", "captain guard"},
        {"post-facing", "captain guard"},
        {"second-noise", "captain guard"},
        {"flip-flop", "ogre"},
        {"pet-takes-it", "cat dog"},
        {"recall", "cat dog"},
        {"summon-no-room", "shaman"},
        {"turret-rest", "turret"},
        {"screened-enemy", "archer soldier turret"},
        {"charm-keeps-target", "kobold monkey vampire wolf"},
        {"ally-bites-charmed", "guard kobold vampire wolf"},
        {"pet-beaten-by-neutral", "cat dog ferret"},
        {"disguise-survives-shots",
         "bloodhound captain goblin guard sentinel shieldbearer spider vampire wolf"},
        {"walks-into-fire", "bloat goblin hunter jelly kobold raven spectre spider vampire wolf"},
    };
    for (int i = 0; i < BT_COUNT(exploits); i++) {
        int count = 0;
        char *kinds = text_of("%s", exploits[i].kinds);
        for (const char *kind = strtok(kinds, " "); kind; kind = strtok(NULL, " "), count++) {
            cJSON *map = load_json(text_of("tests/scenarios/exploits/%s.json", exploits[i].map));
            recast(map, kind, exploits[i].hp);
            save_every_way_round(map, text_of("%s/%s", exploits[i].map, kind));
            cJSON_Delete(map);
        }
        assert_all_pass(exploits[i].map, count * ways());
    }
}

static bool remove_branch(cJSON *json, const char *name)
{
    for (cJSON *child = json->child; child; child = child->next) {
        const char *label = cJSON_GetStringValue(cJSON_GetObjectItem(child, "name"));
        if (label && cJSON_HasObjectItem(child, "type") && strcmp(label, name) == 0) {
            // A stump that always fails, so that the tests can still name it.
            cJSON *stump = cJSON_Parse(
                requote(text_of("{`type`: `check`, `that`: false, `name`: `%s`}", name)));
            if (cJSON_IsArray(json))
                return cJSON_ReplaceItemViaPointer(json, child, stump);
            return cJSON_ReplaceItemInObject(json, child->string, stump);
        }
        if (remove_branch(child, name))
            return true;
    }
    return false;
}

static void each_creatures_test_fails_without_its_branch(void **state)
{
    static const char *const ideas[][3] = {
        {"rat", "flee"},
        {"guard", "investigate"},
        {"zombie", "break in"},
        {"kobold", "last potion"},
        {"dog", "follow"},
        {"villager", "greet"},
        {"bat", "dive"},
        {"bloodhound", "track"},
        {"sentinel", "attack"},
        {"archer", "hold range"},
        {"turret", "fire"},
        {"wolf", "hunt"},
        {"wolf", "break", "wolf-break"},
        {"goblin", "ambush"},
        {"monkey", "stash"},
        {"shaman", "heal"},
        {"shaman", "summon", "shaman-summons"},
        {"sentry", "shout"},
        {"ogre", "take offence", "ogre-friend"},
        {"cat", "wash"},
        {"shopkeeper", "note theft"},
        {"shopkeeper", "daily round", "shopkeeper-round"},
        {"townsfolk", "fleeing"},
        {"medic", "triage"},
        {"soldier", "find cover"},
        {"captain", "size up"},
        {"forager", "fetch potion"},
        {"hunter", "search", "../designs/hunter"},
        {"hauler", "release", "../designs/haulers"},
        {"gossip", "hear gossip", "../designs/gossip"},
        {"mimic", "settle", "../designs/mimic"},

        {"dragon", "breathe", "../designs/dragon"},
    };
    Paths content = {0};
    list_json_files(&content, "trees/lib", false);
    for (int i = 0; i < BT_COUNT(ideas); i++) {
        const char *folder = text_of("maimed%d", i);
        for (int part = 0; part < content.count; part++)
            write_file(scratch_path(text_of("%s/%s", folder, strstr(content.items[part], "lib/"))),
                       read_file(content.items[part]));
        cJSON *tree = load_json(text_of("trees/%s.json", ideas[i][0]));
        assert_true(remove_branch(tree, ideas[i][1]));
        save_json(text_of("%s/%s.json", folder, ideas[i][0]), tree);
        cJSON_Delete(tree);

        const char *map =
            text_of("tests/scenarios/cast/%s.json", ideas[i][2] ? ideas[i][2] : ideas[i][0]);
        assert_int_equal(RUN("test", map).status, 0);
        const Ran ran = RUN("test", map, "--trees", scratch_path(folder));
        assert_contains(text_of("%s%s", ran.err, ran.out), "FAILED on turn");
    }
    paths_release(&content);
}

static void the_scenarios_pass_and_reach_nine_in_ten_of_the_shipped_nodes(void **state)
{
    const Ran ran = RUN("test", "--coverage", "tests/scenarios");
    assert_lacks(ran.out, "FAILED");
    assert_int_equal(ran.status, 0);
    assert_in_range(strtol(strstr(ran.out, "Coverage: ") + strlen("Coverage: "), NULL, 10), 90,
                    100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_faults_are_absent_every_way_round),
        cmocka_unit_test(no_exploit_works_on_any_creature_to_which_it_applies),
        cmocka_unit_test(each_creatures_test_fails_without_its_branch),
        cmocka_unit_test(the_scenarios_pass_and_reach_nine_in_ten_of_the_shipped_nodes),
    };
    return RUN_TESTS(tests);
}
