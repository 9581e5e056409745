/* Runs a host's trees without the host. Stubs stand in for its leaves, keys and functions, and give
 * back only what they have been told. Like <bestiary/tools.h>, this header may change. */
#ifndef BESTIARY_STUBS_H
#define BESTIARY_STUBS_H

#include "tools.h"

BT_BEGIN_DECLS

/* A registry of stubs, together with the data that the registry points to. */
typedef struct BtStubs BtStubs;

/* Creates a stub for each of the host's declarations in `original`. Those declarations must outlive
 * the stubs. */
BtStubs *bt_stubs_copy(const BtRegistry *original);
/* Each reads what bt_vocabulary_to_json wrote, or returns NULL after reporting an error. */
BtStubs *bt_stubs_load(const char *path, BtDiagnostics *diagnostics);
BtStubs *bt_stubs_parse(const char *path, const char *text, BtDiagnostics *diagnostics);
void bt_stubs_destroy(BtStubs *stubs);

BtRegistry *bt_stubs_registry(const BtStubs *stubs);
/* The `host_fields` for loading the host's trees, or NULL. */
const char *const *bt_stubs_file_fields(const BtStubs *stubs);
bool bt_is_stub_leaf(const BtNodeType *type);

/* The fields of one kind of object in the JSON that bt_vocabulary_to_json writes. The reference
 * pages are generated from these. */
typedef struct {
    const char *title;
    const BtParam *fields;
} BtFilePart;

/* Ends with {0}. */
const BtFilePart *bt_vocabulary_parts(void);

/* The `host` of an agent whose tree uses stubs. Until it is told otherwise, leaves fail, keys and
 * functions are unset, groups are empty and every cell is walkable. Tables do not spread or fade.
 */
typedef struct BtStubHost BtStubHost;

BtStubHost *bt_stub_host_create(const BtTree *tree);
void bt_stub_host_destroy(BtStubHost *host);

/* Like bt_board_set, but it also sets a host's key. */
void bt_stub_set_key(const BtAgent *agent, BtKey key, BtValue value);
/* From now on, the function gives this value for any arguments. */
void bt_stub_set_function(BtStubHost *host, const BtFunction *function, BtValue value);
/* From now on, the node returns `result` whenever its conditions hold. This works for any node. If
 * the node is not a stub leaf, the call modifies `tree`. */
void bt_stub_set_result(BtStubHost *host, BtTree *tree, BtNodeId node, BtStatus result);
/* Removes the tables' entries that have expired by this turn. */
void bt_stub_expire(BtStubHost *host, int32_t turn);

BT_END_DECLS

#endif
