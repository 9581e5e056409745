// The library from C++, through its single headers: a leaf with a field, a tree from a string, a
// reload and a save.
#include <bestiary/explain.h>
#include <bestiary/registry.h>
#include <bestiary/trace.h>

#include <cstdio>
#include <cstdlib>

namespace
{
struct CountArgs {
    int32_t by;
};

BtStatus count(BtTick *tick, const void *args)
{
    *static_cast<int *>(tick->agent.host) += static_cast<const CountArgs *>(args)->by;
    return BT_SUCCESS;
}
} // namespace

int main()
{
    const BtParam params[] = {BT_INTEGER(CountArgs, by, .fallback = "1"), {}};
    BtNodeType type = {};
    type.name = "count";
    type.tick = count;
    type.args_size = sizeof(CountArgs);
    type.params = params;
    BtRegistry *registry = bt_registry_create();
    bt_registry_add_node(registry, &type);

    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *first = bt_tree_parse(registry, "first", R"({"root": {"type": "count"}})", problems);
    BtTree *second =
        bt_tree_parse(registry, "second", R"({"root": {"type": "count", "by": 10}})", problems);
    int total = 0;
    BtAgent before = {first, bt_mind_create(first, 1), &total, nullptr, 1};
    BtAgent after = {second, bt_mind_create(second, 1), &total, bt_trace_create(second), 2};
    bt_tick(&before);
    BtReload *reload = bt_reload_create(first, second);
    bt_reload_apply(reload, &before, &after);
    char *saved = bt_mind_save(&after);
    const bool has_loaded = bt_mind_load(registry, &after, saved, problems);
    bt_tick(&after);
    char *why = bt_explain_tick(&after);
    std::printf("%d: %s\n", total, why);

    std::free(why);
    std::free(saved);
    std::free(before.mind);
    std::free(after.mind);
    bt_trace_destroy(after.trace);
    bt_reload_destroy(reload);
    bt_tree_destroy(first);
    bt_tree_destroy(second);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
    return has_loaded ? EXIT_SUCCESS : EXIT_FAILURE;
}
