/* A compiled tree. It never changes, and any number of agents and threads may share it. */
#ifndef BESTIARY_TREE_H
#define BESTIARY_TREE_H

#include "diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

BT_BEGIN_DECLS

typedef struct BtRegistry BtRegistry;
typedef struct BtTree BtTree;

/* Nodes are numbered in file order, parents first, so the root is 0. A node's services count as its
 * descendants, and come before its children. */
typedef int BtNodeId;
/* Each tree numbers its keys from 1. */
typedef int BtKey;

enum {
    BT_NO_NODE = -1,
    BT_NO_KEY = 0,
};

/* A load in progress. */
struct BtLoader;

typedef struct {
    /* Optional: the text to use for the file at `path`, or NULL to read it from disk. The loader
     * copies it. */
    const char *(*provide)(void *context, const char *path);
    /* Optional: called for each file that the loader tries to read, even if the load then fails. */
    void (*opening)(void *context, const char *path);
    void *context;
    /* Lets a subtree's file load without its required `params`, so that it can be checked as far as
     * possible. */
    bool without_params;
    /* Optional: returns the path of the file `name`, which the file `from` extends or includes as a
     * subtree. Return NULL to look in the folder of `from`. The path must last until the load
     * ends. */
    const char *(*locate)(void *context, const char *from, const char *name);
    /* Optional: more top-level fields that the host reads, as it reads `creature`; ends with NULL.
     * A file with one of these fields may omit `root`, and its tree then has no nodes. */
    const char *const *host_fields;
    /* Optional: called once the nodes are read, so that the host can compile the expressions in its
     * own fields (see expression.h). An error that it adds fails the load. */
    void (*read_host_fields)(void *context, struct BtLoader *loader, const BtTree *tree);
} BtLoadOptions;

/* Each returns a tree to free with bt_tree_destroy, or NULL after adding every problem to
 * `diagnostics`. `registry` must outlive the tree. */
BtTree *bt_tree_load(BtRegistry *registry, const char *path, BtDiagnostics *diagnostics);
/* `path` names the text in messages, and its subtrees are found relative to it. */
BtTree *bt_tree_parse(BtRegistry *registry, const char *path, const char *text,
                      BtDiagnostics *diagnostics);
BtTree *bt_tree_load_with(BtRegistry *registry, const char *path, const BtLoadOptions *options,
                          BtDiagnostics *diagnostics);
void bt_tree_destroy(BtTree *tree);
/* Adds a warning for each mistake that the tree certainly has, such as a node that can never run.
 * If no node writes a key, the check assumes that the host writes it. */
void bt_tree_check(const BtTree *tree, BtDiagnostics *diagnostics);

/* The files that the tree was made from: its own file first, then base files and subtree files. */
int bt_tree_file_count(const BtTree *tree);
const char *bt_tree_file_path(const BtTree *tree, int file);
const char *bt_tree_file_text(const BtTree *tree, int file);

int bt_tree_node_count(const BtTree *tree);
/* The first node with that label, or BT_NO_NODE. */
BtNodeId bt_tree_find_node(const BtTree *tree, const char *label);
/* Returns BT_NO_NODE for the root. */
BtNodeId bt_node_parent(const BtTree *tree, BtNodeId node);
/* The first node after `node` that is not below it. */
BtNodeId bt_node_end(const BtTree *tree, BtNodeId node);
const struct BtNodeType *bt_node_type(const BtTree *tree, BtNodeId node);
/* Returns NULL if the node has no name. */
const char *bt_node_name(const BtTree *tree, BtNodeId node);
/* The node's name, or else its type's name; "" for BT_NO_NODE. */
const char *bt_node_label(const BtTree *tree, BtNodeId node);
BtPosition bt_node_position(const BtTree *tree, BtNodeId node);

/* Keys are numbered from 1 to this count. The tree's own keys come first, and then the host keys,
 * except any with the same name as one of the tree's own. */
int bt_tree_key_count(const BtTree *tree);
/* Returns BT_NO_KEY if no key has that name. */
BtKey bt_tree_find_key(const BtTree *tree, const char *name);
const char *bt_key_name(const BtTree *tree, BtKey key);

BT_END_DECLS

#endif
