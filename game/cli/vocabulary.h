/* Node types and their fields in words, for `nodes` and the reference. The caller frees each
 * string. */
#ifndef GAME_CLI_VOCABULARY_H
#define GAME_CLI_VOCABULARY_H

#include <bestiary/tools.h>

extern const char *const role_headings[];
/* What the field takes: "a whole number from 1". `type` is the node type that owns the field, or
 * NULL. */
char *describe_param(const BtNodeType *type, const BtParam *param);
char *node_example(const BtNodeType *type);

#endif
