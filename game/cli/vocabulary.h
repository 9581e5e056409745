/* Node types and their fields in words, for `nodes` and the reference. Each string is to free. */
#ifndef GAME_CLI_VOCABULARY_H
#define GAME_CLI_VOCABULARY_H

#include <bestiary/tools.h>

extern const char *const role_headings[];
/* What the field takes: "a whole number from 1". `type` is the node type whose own it is, or NULL.
 */
char *describe_param(const BtNodeType *type, const BtParam *param);
char *node_example(const BtNodeType *type);

#endif
