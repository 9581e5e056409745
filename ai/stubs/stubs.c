/* Makes a registry of stubs from a host's declarations. */
#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/core/registry.h"
#include "ai/stubs/host.h"
#include "ai/stubs/nodes_file.h"

struct BtStubs {
    BtRegistry *registry;
    const char *const *file_fields;
    BtDocument *file;
    BtArena arena;
};

#define COPY(stubs, thing) \
    bt_arena_adopt(&(stubs)->arena, bt_duplicate((thing), 1, sizeof *(thing)))

/* Stops at the first declaration that the registry refuses. */
static bool register_stubs(BtStubs *stubs, BtVocabulary vocabulary)
{
    BtRegistry *registry = stubs->registry;
    bool is_fine = true;
    for (int i = 0; i < vocabulary.node_count && is_fine; i++) {
        if (vocabulary.nodes[i] == bt_registry_find_node(registry, vocabulary.nodes[i]->name))
            continue; // the registry already has the engine's own types
        BtNodeType *type = COPY(stubs, vocabulary.nodes[i]);
        type->tick = bt_stub_tick;
        type->start = NULL;
        type->halt = NULL;
        is_fine = bt_registry_add_node(registry, type);
    }
    for (int i = 0; i < vocabulary.key_count && is_fine; i++) {
        BtHostKey *key = COPY(stubs, vocabulary.keys[i]);
        key->id = i;
        key->read = bt_stub_read;
        key->forget = key->forget ? bt_stub_forget : NULL;
        is_fine = bt_registry_add_key(registry, key);
    }
    for (int i = 0; i < vocabulary.function_count && is_fine; i++) {
        BtFunction *function = COPY(stubs, vocabulary.functions[i]);
        function->call = NULL;
        function->dispatch = bt_stub_call;
        is_fine = bt_registry_add_function(registry, function);
    }
    for (int i = 0; i < vocabulary.group_count && is_fine; i++) {
        BtGroup *group = COPY(stubs, vocabulary.groups[i]);
        group->id = i;
        group->members = bt_stub_members;
        is_fine = bt_registry_add_group(registry, group);
    }
    return is_fine;
}

static BtStubs *create(void)
{
    BtStubs *stubs = bt_allocate(1, sizeof *stubs);
    stubs->registry = bt_registry_create();
    return stubs;
}

BtStubs *bt_stubs_copy(const BtRegistry *original)
{
    BtStubs *stubs = create();
    register_stubs(stubs, bt_registry_vocabulary(original));
    stubs->registry->hooks = bt_stub_hooks();
    stubs->registry->hooks.sources = original->hooks.sources;
    return stubs;
}

/* Takes ownership of `file`, which may be NULL. */
static BtStubs *from_document(BtDocument *file, BtDiagnostics *diagnostics)
{
    if (!file)
        return NULL;
    const int errors = bt_diagnostics_errors(diagnostics);
    BtStubs *stubs = create();
    const BtNodesFile host = bt_nodes_file_read(file->root, &stubs->arena, diagnostics);
    stubs->file = file;
    stubs->file_fields = host.file_fields;
    stubs->registry->hooks = host.hooks;
    if (bt_diagnostics_errors(diagnostics) == errors && !register_stubs(stubs, host.vocabulary))
        bt_error(diagnostics, (BtPosition){.path = file->path}, "%s", stubs->registry->refusal);
    if (bt_diagnostics_errors(diagnostics) == errors)
        return stubs;
    bt_stubs_destroy(stubs);
    return NULL;
}

BtStubs *bt_stubs_load(const char *path, BtDiagnostics *diagnostics)
{
    return from_document(bt_document_load(path, BT_MAX_FILE_MEBIBYTES, diagnostics), diagnostics);
}

BtStubs *bt_stubs_parse(const char *path, const char *text, BtDiagnostics *diagnostics)
{
    return from_document(bt_document_parse_stored(path, text, diagnostics), diagnostics);
}

void bt_stubs_destroy(BtStubs *stubs)
{
    if (!stubs)
        return;
    bt_registry_destroy(stubs->registry);
    bt_document_destroy(stubs->file);
    bt_arena_release(&stubs->arena);
    bt_free(stubs);
}

BtRegistry *bt_stubs_registry(const BtStubs *stubs)
{
    return stubs->registry;
}

const char *const *bt_stubs_file_fields(const BtStubs *stubs)
{
    return stubs->file_fields;
}
