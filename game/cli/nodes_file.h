/* The file of --nodes: another host's vocabulary, as bt_vocabulary_to_json writes it. */
#ifndef GAME_CLI_NODES_FILE_H
#define GAME_CLI_NODES_FILE_H

#include "ai/base/memory.h"
#include <bestiary/tools.h>

typedef struct {
    BtVocabulary vocabulary; // declarations alone, with no functions to call
    bool cells, shown_keys;
    const char *const *file_fields; // or NULL
} NodesFile;

extern const BtParam nodes_file_params[], foreign_node_params[], foreign_field_params[],
    foreign_key_params[], foreign_function_params[], foreign_group_params[];

/* The result is owned by `arena` and by the document of `top`. Errors are reported. */
NodesFile nodes_file_read(const BtJson *top, BtArena *arena, BtDiagnostics *diagnostics);

#endif
