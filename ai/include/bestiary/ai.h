/* Behavior trees, written in JSON, that can say why they did what they did.
 *
 * Register your leaves (registry.h, node.h), load a tree once (tree.h), give each agent a mind and
 * tick it (mind.h), and read what happened (trace.h, explain.h).
 *
 * The library has no global state and never prints. It aborts if memory runs out. */
#ifndef BESTIARY_AI_H
#define BESTIARY_AI_H

#ifdef __cplusplus
extern "C" {
#endif

#include "diagnostics.h"
#include "explain.h"
#include "mind.h"
#include "node.h"
#include "registry.h"
#include "trace.h"
#include "tree.h"
#include "value.h"

#ifdef __cplusplus
}
#endif

#endif
