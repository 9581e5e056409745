/* Describes node types and fields, for `nodes`, the reference and the language server. The caller
 * frees each string. */
#ifndef GAME_CONTENT_VOCABULARY_H
#define GAME_CONTENT_VOCABULARY_H

#include <bestiary/tools.h>

extern const char *const role_headings[];
/* Describes the values that the field accepts, such as "a whole number from 1". `type` is the node
 * type that owns the field, or NULL. */
char *describe_param(const BtNodeType *type, const BtParam *param);
char *node_example(const BtNodeType *type);

#endif
