/* Reads a host's vocabulary, as bt_vocabulary_to_json writes it. */
#ifndef BT_STUBS_NODES_FILE_H
#define BT_STUBS_NODES_FILE_H

#include "ai/base/memory.h"

#include <bestiary/stubs.h>

typedef struct {
    BtVocabulary vocabulary;        // only declarations: the function pointers are NULL
    BtHooks hooks;                  // stub hooks, only for the features that the host has
    const char *const *file_fields; // or NULL
} BtNodesFile;

/* The result is owned by `arena` and by the document of `top`. Errors are reported. */
BtNodesFile bt_nodes_file_read(const BtJson *top, BtArena *arena, BtDiagnostics *diagnostics);

#endif
