#include "game/cli/worldless.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "game/content/store.h"
#include "game/leaves/leaves.h"

/* Without a world, a percept holds only what --set put in it. */
static BtBelief read_percept(void *host, int id)
{
    return ((const StubHost *)host)->percepts[id];
}

static void forget_percept(void *host, int id)
{
    ((StubHost *)host)->percepts[id] = (BtBelief){0};
}

static Table *stub_table(void *host, const BtKeyInfo *key)
{
    return &((StubHost *)host)->tables[key->table->indexes.id];
}

static const BtBelief *find_entry(void *host, const BtKeyInfo *key, BtValue index)
{
    return table_find(stub_table(host, key), index);
}

static void write_entry(void *host, const BtKeyInfo *key, BtValue index, BtBelief belief)
{
    table_put(stub_table(host, key), index, belief, key->table->otherwise);
}

static const BtValue *list_indexes(void *host, const BtKeyInfo *key, int *count)
{
    *count = stub_table(host, key)->count;
    return stub_table(host, key)->indexes;
}

static BtValue show_entry(BT_UNUSED void *host, BT_UNUSED BtValue entity,
                          BT_UNUSED const char *table, BT_UNUSED BtValue index)
{
    return bt_unset();
}

static const BtTableHooks stub_tables = {find_entry, write_entry, list_indexes, show_entry};

static BtValue call_without_world(BT_UNUSED void *host, BT_UNUSED const BtValue *arguments,
                                  BT_UNUSED int count)
{
    return bt_unset();
}

static const BtValue *members_without_world(BT_UNUSED void *host, BT_UNUSED int id, int *count)
{
    *count = 0;
    return NULL;
}

/* Every cell counts as walkable, so that a `pick` node can score the cells around any place. */
static bool is_walkable_without_world(BT_UNUSED void *host, BT_UNUSED BtPlace place)
{
    return true;
}

static BtValue show_without_world(BT_UNUSED void *host, BT_UNUSED BtValue entity,
                                  BT_UNUSED const char *key)
{
    return bt_unset();
}

static BtStatus tick_without_world(BtTick *tick, BT_UNUSED const void *args)
{
    const BtStatus result = *(const BtStatus *)bt_type_context(tick);
    if (result != BT_FAILURE && bt_node_type(tick->agent.tree, bt_current_node(tick))->spends_turn)
        bt_spend_turn(tick);
    return result;
}

bool is_stub_leaf(const BtNodeType *type)
{
    return type->tick == tick_without_world;
}

#define COPY(worldless, thing) \
    bt_arena_adopt(&(worldless)->arena, bt_duplicate((thing), 1, sizeof *(thing)))

/* Returns the name of the first entry that the registry refuses, or NULL. */
static const char *register_stubs(Worldless *worldless, BtVocabulary vocabulary)
{
    BtRegistry *registry = worldless->registry;
    for (int i = 0; i < vocabulary.node_count; i++) {
        if (vocabulary.nodes[i] == bt_registry_find_node(registry, vocabulary.nodes[i]->name))
            continue; // the library already provides this node type
        BtNodeType *type = COPY(worldless, vocabulary.nodes[i]);
        type->tick = tick_without_world;
        type->start = NULL;
        type->halt = NULL;
        type->context = bt_arena_allocate(&worldless->arena, 1, sizeof(BtStatus));
        if (!bt_registry_add_node(registry, type))
            return type->name;
    }
    for (int i = 0; i < vocabulary.key_count; i++) {
        BtHostKey *key = COPY(worldless, vocabulary.keys[i]);
        key->id = i;
        key->read = read_percept;
        key->forget = key->forget ? forget_percept : NULL;
        if (!bt_registry_add_key(registry, key))
            return key->name;
    }
    for (int i = 0; i < vocabulary.function_count; i++) {
        BtFunction *function = COPY(worldless, vocabulary.functions[i]);
        function->call = call_without_world;
        if (!bt_registry_add_function(registry, function))
            return function->name;
    }
    for (int i = 0; i < vocabulary.group_count; i++) {
        BtGroup *group = COPY(worldless, vocabulary.groups[i]);
        group->members = members_without_world;
        if (!bt_registry_add_group(registry, group))
            return group->name;
    }
    return NULL;
}

static void open_foreign(Worldless *worldless, const char *path, BtDiagnostics *diagnostics)
{
    worldless->file = bt_document_load(path, BT_MAX_FILE_MEBIBYTES, diagnostics);
    if (!worldless->file)
        return;
    const NodesFile host = nodes_file_read(worldless->file->root, &worldless->arena, diagnostics);
    const char *refused =
        bt_diagnostics_errors(diagnostics) == 0 ? register_stubs(worldless, host.vocabulary) : NULL;
    if (refused)
        bt_error(diagnostics, (BtPosition){.path = path}, "\"%s\" is declared twice", refused);
    worldless->file_fields = host.file_fields;
    bt_registry_set_hooks(worldless->registry,
                          &(BtHooks){.is_walkable = host.cells ? is_walkable_without_world : NULL,
                                     .shown_key = host.shown_keys ? show_without_world : NULL,
                                     .tables = host.tables ? &stub_tables : NULL});
}

bool worldless_open_file(Worldless *worldless, const char *path, BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    *worldless = (Worldless){bt_registry_create(), .is_foreign = true};
    open_foreign(worldless, path, diagnostics);
    return bt_diagnostics_errors(diagnostics) == errors;
}

static void open_as_game(Worldless *worldless)
{
    *worldless = (Worldless){bt_registry_create()};
    BtRegistry *game = game_registry_create();
    register_stubs(worldless, bt_registry_vocabulary(game));
    bt_registry_destroy(game);
    bt_registry_set_hooks(worldless->registry, &(BtHooks){.is_walkable = is_walkable_without_world,
                                                          .shown_key = show_without_world,
                                                          .tables = &stub_tables});
}

bool worldless_open(Worldless *worldless, const Call *call)
{
    if (!call_has(call, OPTION_NODES)) {
        open_as_game(worldless);
        return true;
    }
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const bool is_sound =
        worldless_open_file(worldless, call_text(call, OPTION_NODES), diagnostics);
    print_diagnostics(diagnostics);
    return is_sound;
}

void worldless_close(Worldless *worldless)
{
    bt_registry_destroy(worldless->registry);
    bt_document_destroy(worldless->file);
    bt_arena_release(&worldless->arena);
}

BtTree *worldless_load(const Worldless *worldless, const char *path, bool without_params,
                       BtDiagnostics *diagnostics)
{
    if (!worldless->is_foreign) {
        Mounts mounts = mounts_for_map(NULL, path);
        BtTree *tree =
            load_lone_tree(worldless->registry, &mounts, path, without_params, diagnostics);
        mounts_release(&mounts);
        return tree;
    }
    const BtLoadOptions options = {.without_params = without_params,
                                   .host_fields = worldless->file_fields};
    return bt_tree_load_with(worldless->registry, path, &options, diagnostics);
}
