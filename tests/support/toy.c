#include "tests/support/toy.h"

#include "tests/support/testing.h"

static bool is_on_field(BtPlace place)
{
    return place.x >= 0 && place.y >= 0 && place.x < TOY_SIDE && place.y < TOY_SIDE;
}

static const BtValue *members(void *host, int has_any, int *count)
{
    const Toy *toy = host;
    *count = has_any ? toy->count : 0;
    return toy->things;
}

static BtValue worth(void *host, const BtValue *arguments, int count)
{
    return ((const Toy *)host)->worths[arguments[0].entity.id];
}

static BtValue height(void *host, const BtValue *arguments, int count)
{
    const BtPlace place = arguments[0].place;
    return is_on_field(place) ? ((const Toy *)host)->heights[place.y][place.x] : bt_unset();
}

static BtValue asked(void *host, const BtValue *arguments, int count)
{
    ((Toy *)host)->asked++;
    return arguments[0];
}

static BtValue own_place(void *host)
{
    return bt_place(((const Toy *)host)->self);
}

static BtBelief read_self(void *host, int id)
{
    return (BtBelief){.value = own_place(host)};
}

static bool is_walkable(void *host, BtPlace place)
{
    return is_on_field(place) && !((const Toy *)host)->is_wall[place.y][place.x];
}

static BtValue shown_key(void *host, BtValue thing, const char *key)
{
    const Toy *toy = host;
    if (strcmp(key, "next") == 0)
        return toy->things[thing.entity.id + 1];
    return strcmp(key, "worth") == 0 ? toy->worths[thing.entity.id] : bt_unset();
}

BtRegistry *toy_registry(void)
{
    static const BtGroup groups[] = {
        {"things", .holds = BT_KINDS(BT_ENTITY), .id = true, .members = members},
        {"nobody", .holds = BT_KINDS(BT_ENTITY), .members = members},
    };
    static const BtFunction functions[] = {
        {"worth", "", 1, 1, BT_KINDS(BT_ENTITY), BT_KINDS(BT_NUMBER), .call = worth},
        {"height", "", 1, 1, BT_SOMEWHERE, BT_KINDS(BT_NUMBER), .call = height},
        {"asked", "", 1, 1, .call = asked},
    };
    static const BtHostKey self = {"self", .holds = BT_KINDS(BT_PLACE), .read = read_self};
    BtRegistry *registry = bt_registry_create();
    for (int i = 0; i < BT_COUNT(groups); i++)
        assert_true(bt_registry_add_group(registry, &groups[i]));
    for (int i = 0; i < BT_COUNT(functions); i++)
        assert_true(bt_registry_add_function(registry, &functions[i]));
    assert_true(bt_registry_add_key(registry, &self));
    bt_registry_set_hooks(
        registry,
        &(BtHooks){.self = own_place, .is_walkable = is_walkable, .shown_key = shown_key});
    return registry;
}

Rig *toy_start(const char *json)
{
    static Toy toy;
    memset(&toy, 0, sizeof toy);
    toy.self = (BtPlace){10, 10};
    Rig *rig = rig_start_with(toy_registry(), json);
    rig->agent.host = &toy;
    return rig;
}

Toy *toy_of(const Rig *rig)
{
    return rig->agent.host;
}

void toy_add(Toy *toy, int x, int y, BtValue worth)
{
    toy->things[toy->count] = bt_entity((uint32_t)toy->count, (BtPlace){(int16_t)x, (int16_t)y}, 0);
    toy->worths[toy->count++] = worth;
}

const char *rig_value(const Rig *rig, const char *key)
{
    return keep(bt_value_text(&rig->agent, rig_get(rig, key)));
}
