/* Behavior trees, written in JSON, that can say why they did what they did.
 *
 * Register your leaves (registry.h, node.h), load a tree once (tree.h), give each agent a mind and
 * tick it (mind.h), and read what happened (trace.h, explain.h). Use inspect.h for your own debug
 * views, store.h for your own saves, and record.h to use the debugger on your game.
 * <bestiary/tools.h> has more, but it may change.
 *
 * Everything that these headers declare keeps working in every later release. Structs grow only at
 * their ends, and zero in a new field keeps the old behaviour. So zero each struct first, as {0}
 * and designated initializers do. Enums grow too, so give a switch a default. Recompile a host for
 * each minor version, which is part of the shared library's name.
 *
 * A pointer may be NULL only where a comment says so, and in a destroy function. A node or a key
 * must belong to the tree in use, except where BT_NO_NODE or BT_NO_KEY is allowed.
 *
 * The library's only global state is the allocator (system.h), though loading a tree or a mind
 * writes to a global variable in cJSON. The library never prints, and does not depend on the
 * locale. It aborts if memory runs out. */
#ifndef BESTIARY_AI_H
#define BESTIARY_AI_H

#include "diagnostics.h"
#include "edit.h"
#include "explain.h"
#include "expression.h"
#include "facts.h"
#include "inspect.h"
#include "json.h"
#include "mind.h"
#include "node.h"
#include "record.h"
#include "registry.h"
#include "store.h"
#include "system.h"
#include "trace.h"
#include "tree.h"
#include "value.h"

#endif
