#include "game/save/save.h"

#include "ai/base/random.h"

#include <cJSON.h>
#include <string.h>

/* Part of the format: it may never change. */
uint64_t save_checksum(const cJSON *json)
{
    uint64_t sum = json->string ? bt_hash_bytes(0, json->string, strlen(json->string)) : 0;
    if (cJSON_IsString(json))
        return bt_hash_bytes(sum, json->valuestring, strlen(json->valuestring));
    const double number = cJSON_IsRaw(json)      ? strtod(json->valuestring, NULL)
                          : cJSON_IsNumber(json) ? json->valuedouble
                                                 : cJSON_IsTrue(json);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    sum = bt_hash(sum, bits);
    for (const cJSON *child = json->child; child; child = child->next) {
        if (!child->string || strcmp(child->string, "checksum") != 0)
            sum = bt_hash(sum, save_checksum(child));
    }
    return sum;
}

static void archive_deed_kind(Archive *archive, ActionKind *kind)
{
    const char *names[ACTION_COUNT + 1] = {0};
    for (ActionKind known = 0; known < ACTION_COUNT; known++)
        names[known] = action_rules(known)->name;
    archive->choice(archive, "deed", (int *)kind, names);
}

static void archive_go(Archive *archive, const char *name, Go *go, int32_t *turn)
{
    static const char *const idle_names[] = {"not", "asleep",  "stunned", "slow",
                                             "far", "dormant", NULL};
    archive->open(archive, name, NULL, 0);
    archive->number(archive, "turn", turn, 0, BT_LARGEST);
    archive_deed_kind(archive, &go->deed.kind);
    archive_cell(archive, "at", &go->deed.at, NULL);
    archive->choice(archive, "item", (int *)&go->deed.item, item_names);
    archive_cell(archive, "from", &go->from, NULL);
    archive->choice(archive, "idle", (int *)&go->idle, idle_names);
    archive_flag(archive, "thought", &go->has_thought);
    archive->close(archive);
}

void archive_dossier(Archive *archive, BtRegistry *registry, Dossier *dossier)
{
    archive_go(archive, "last", &dossier->last, &dossier->last_turn);
    archive_go(archive, "last_deed", &dossier->last_deed, &dossier->last_deed_turn);
    int count = dossier->recent_count < RECENT_GOES ? dossier->recent_count : RECENT_GOES;
    archive->open(archive, "recent", &count, RECENT_GOES);
    if (archive->is_reading)
        dossier->recent_count = count;
    for (int age = count - 1; age >= 0; age--) {
        RecentGo *go = (RecentGo *)dossier_recent(dossier, age);
        BtSymbol branch = go->branch ? bt_registry_text(registry, go->branch).symbol : 0;
        archive->open(archive, NULL, NULL, 0);
        archive->number(archive, "turn", &go->turn, 0, BT_LARGEST);
        archive->symbol(archive, "branch", &branch);
        archive_deed_kind(archive, &go->deed);
        archive_cell(archive, "at", &go->at, NULL);
        archive->close(archive);
        if (archive->is_reading)
            go->branch = bt_registry_text_of(registry, branch);
    }
    archive->close(archive);
}
