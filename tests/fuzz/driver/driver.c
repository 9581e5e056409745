/* libFuzzer's side of a target, which FUZZ_TARGET names. Most changes of bytes only break the JSON,
 * so most of the changes made here are to its values. */
#include "ai/base/json.h"
#include "ai/base/memory.h"
#include "ai/base/random.h"
#include "tests/fuzz/fuzz.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FUZZ_TARGET(data, size);
    return 0;
}

/* A value, with the list or object that holds it. */
typedef struct {
    cJSON *parent, *item;
} Spot;

typedef BT_LIST(Spot) Spots;

static void list_spots(Spots *spots, cJSON *parent, const char *name)
{
    for (cJSON *item = parent->child; item; item = item->next) {
        if (!name || (item->string && strcmp(item->string, name) == 0))
            *BT_PUSH(*spots) = (Spot){parent, item};
        list_spots(spots, item, name);
    }
}

/* Any, or one of that name. Its item is NULL if there is none. */
static Spot any_spot(cJSON *json, const char *name, BtRandom *random)
{
    Spots spots = {0};
    list_spots(&spots, json, name);
    const Spot spot =
        spots.count > 0 ? spots.items[bt_random_below(random, spots.count)] : (Spot){0};
    free(spots.items);
    return spot;
}

static cJSON *parse(const uint8_t *data, size_t size)
{
    BtDiagnostics *ignored = bt_diagnostics_create();
    BtDocument *document = bt_document_parse("", (const char *)data, (int)size, ignored);
    cJSON *json = document ? cJSON_Duplicate(document->parsed, true) : NULL;
    bt_document_destroy(document);
    bt_diagnostics_destroy(ignored);
    return json;
}

/* Deletes the JSON. Returns 0 if it does not fit. */
static size_t print(cJSON *json, uint8_t *data, size_t room)
{
    char *text = cJSON_PrintUnformatted(json);
    const size_t size = strlen(text) < room ? strlen(text) : 0;
    if (size > 0)
        memcpy(data, text, size + 1);
    cJSON_free(text);
    cJSON_Delete(json);
    return size;
}

static void replace(Spot spot, cJSON *value)
{
    if (spot.item->string) {
        char *name = bt_duplicate_text(spot.item->string);
        cJSON_DeleteItemFromObjectCaseSensitive(spot.parent, name);
        cJSON_AddItemToObject(spot.parent, name, value);
        free(name);
    } else {
        cJSON_ReplaceItemViaPointer(spot.parent, spot.item, value);
    }
}

static cJSON *changed_value(const cJSON *item, BtRandom *random)
{
    static const double edges[] = {0,   1,   -1,   2,     0.5,    31,  64,  99,  100,
                                   255, 999, 2048, 32767, -32767, 1e6, 1e9, 2e9, 1e300};
    if (cJSON_IsString(item)) {
        const size_t room = strlen(item->valuestring) + 32;
        char *text = bt_allocate((int)room + 1, 1);
        memcpy(text, item->valuestring, strlen(item->valuestring));
        text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), room)] = '\0';
        cJSON *changed = cJSON_CreateString(text);
        free(text);
        return changed;
    }
    if (cJSON_IsBool(item))
        return cJSON_CreateBool(!cJSON_IsTrue(item));
    if (bt_random_below(random, 2))
        return cJSON_CreateNumber(item->valuedouble + bt_random_below(random, 9) - 4);
    return cJSON_CreateNumber(edges[bt_random_below(random, BT_COUNT(edges))]);
}

/* Puts a copy of one of the donor's values in the place of its namesake, or beside any value. */
static void graft(cJSON *json, cJSON *donor, BtRandom *random)
{
    const Spot gift = any_spot(donor, NULL, random);
    if (!gift.item)
        return;
    const Spot spot = any_spot(json, bt_random_below(random, 2) ? gift.item->string : NULL, random);
    if (!spot.item)
        return;
    cJSON *copy = cJSON_Duplicate(gift.item, true);
    if (!spot.item->string)
        cJSON_AddItemToArray(spot.parent, copy);
    else if (gift.item->string && !cJSON_HasObjectItem(spot.parent, gift.item->string))
        cJSON_AddItemToObject(spot.parent, gift.item->string, copy);
    else
        replace(spot, copy);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    BtRandom random = {seed};
    const int way = bt_random_below(&random, 8);
    cJSON *json = way > 0 ? parse(data, size) : NULL;
    const Spot spot = json ? any_spot(json, NULL, &random) : (Spot){0};
    if (!spot.item) {
        cJSON_Delete(json);
        return LLVMFuzzerMutate(data, size, room);
    }
    if (way == 1)
        cJSON_Delete(cJSON_DetachItemViaPointer(spot.parent, spot.item));
    else if (way <= 3 || spot.item->child)
        graft(json, json, &random);
    else
        replace(spot, changed_value(spot.item, &random));
    const size_t printed = print(json, data, room);
    return printed > 0 ? printed : size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    cJSON *json = parse(data, size);
    cJSON *donor = parse(other, other_size);
    if (json && donor)
        graft(json, donor, &(BtRandom){seed});
    cJSON_Delete(donor);
    return json ? print(json, out, room) : 0;
}
