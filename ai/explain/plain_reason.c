/* The reason for a tick in one or two ordinary sentences. It uses the nodes of the tree's own file,
 * and looks inside a subtree only when that file gives no reason. */
#include "ai/base/numbers.h"
#include "ai/explain/describe.h"
#include "ai/explain/fact.h"

#include <limits.h>
#include <string.h>

enum {
    MAIN_REASONS = 2,
};

/* The clauses of a sentence, without repeats. The list owns the strings. */
typedef BT_LIST(char *) Clauses;

typedef struct {
    const BtTree *tree;
    BtText out;
    int most; // the most reasons in one sentence
} Writer;

static char *words_of(const Writer *writer, const BtFact *fact)
{
    return bt_fact_sentence(fact, &(BtTelling){.is_brief = true,
                                               .depth = INT_MAX,
                                               .most = writer->most,
                                               .skips_origins = writer->most == MAIN_REASONS});
}

static void add_clause(Clauses *clauses, char *clause)
{
    for (int i = 0; i < clauses->count; i++) {
        if (strcmp(clauses->items[i], clause) == 0) {
            bt_free(clause);
            return;
        }
    }
    *BT_PUSH(*clauses) = clause;
}

/* Writes ", because A and B" from the last clauses, which are the most specific. Frees the list. */
static void write_because(Writer *writer, Clauses *clauses)
{
    const int first = bt_max(clauses->count - writer->most, 0);
    for (int i = 0; i < clauses->count; i++) {
        if (i >= first)
            bt_text_format(&writer->out, "%s%s", i == first ? ", because " : " and ",
                           clauses->items[i]);
        bt_free(clauses->items[i]);
    }
    bt_free(clauses->items);
}

/* Writes the path of names down to `node`, such as "fight > chase". It leaves out the nodes of
 * included subtrees. */
static void write_names(BtText *names, const BtTree *tree, BtNodeId node)
{
    if (node > 0)
        write_names(names, tree, bt_node_parent(tree, node));
    const char *name = bt_node_name(tree, node);
    if (!name || !bt_node_is_own(tree, node) || (node == 0 && bt_tree_node_count(tree) > 1) ||
        strcmp(bt_text_view(names) + bt_max(names->length - (int)strlen(name), 0), name) == 0)
        return;
    bt_text_separate(names, " > ");
    bt_text_add(names, name);
}

static void write_choice(Writer *writer, const BtFact *decision)
{
    BtText names = {0};
    write_names(&names, writer->tree, decision->node);
    if (names.length > 0)
        bt_text_format(&writer->out, "it chose \"%s\"", names.chars);
    else
        bt_text_add(&writer->out, decision->text);
    bt_text_release(&names);
}

/* Whether `cause` is a reason from the tree's own file, and not from a subtree. The value of a
 * leaf's target key counts only if the leaf had no other reason to run. */
static bool is_own_ground(const Writer *writer, const BtFact *cause)
{
    const bool is_aim = cause->kind == BT_FACT_KEY && !cause->expression;
    return bt_node_is_own(writer->tree, cause->node) &&
           (cause->role == BT_FACT_DECIDES || (cause->role == BT_FACT_SUPPORTS && !is_aim));
}

static void write_grounds(Writer *writer, const BtFact *decision)
{
    bool has_own = false;
    BT_EACH_CAUSE (cause, decision)
        has_own |= is_own_ground(writer, cause);
    const bool is_whole = writer->most > MAIN_REASONS;
    Clauses clauses = {0};
    BT_EACH_CAUSE (cause, decision) {
        if (is_own_ground(writer, cause) ||
            (cause->role == BT_FACT_DECIDES && (is_whole || !has_own)))
            add_clause(&clauses, words_of(writer, cause));
    }
    write_because(writer, &clauses);
    BT_EACH_CAUSE (cause, decision) {
        if (cause->role != BT_FACT_FOLLOWS || (cause->kind == BT_FACT_WRITE && !is_whole))
            continue;
        bt_text_add(&writer->out, "; ");
        bt_text_add_owned(&writer->out, words_of(writer, cause));
    }
}

/* Adds the root causes of a failure. It skips the nodes that only passed a failure up. A node keeps
 * its name in the text if it left a remark, or if a decorator changed its result. */
static void add_failures(Clauses *clauses, const Writer *writer, const BtFact *failure)
{
    BT_EACH_CAUSE (cause, failure) {
        if (cause->role != BT_FACT_DECIDES)
            continue;
        const bool only_passes_on =
            cause->kind == BT_FACT_RESULT && cause->event != BT_EVENT_SUCCEEDED && cause->causes &&
            cause->causes->kind != BT_FACT_REMARK && cause->last_cause->role == BT_FACT_DECIDES;
        if (only_passes_on)
            add_failures(clauses, writer, cause);
        else
            add_clause(clauses, words_of(writer, cause));
    }
}

static void write_failure(Writer *writer, const BtFact *failure)
{
    Clauses clauses = {0};
    add_failures(&clauses, writer, failure);
    const bool has_more = clauses.count > writer->most;
    write_because(writer, &clauses);
    bt_text_add(&writer->out, has_more ? ", among other reasons" : "");
}

static void write_nearest_miss(Writer *writer, const BtFact *decision, const char *separator)
{
    const BtFact *miss = decision->causes;
    while (miss && (miss->role != BT_FACT_MISSED || !bt_node_is_own(writer->tree, miss->node)))
        miss = miss->next;
    if (!miss)
        return;
    bt_text_format(&writer->out, ".%sIt did not choose ", separator);
    bt_mention_node(&writer->out, writer->tree, miss->node);
    if (miss->wording->is_old)
        bt_text_format(&writer->out, ", which failed %s",
                       bt_date_text(writer->tree->registry, miss->turn).text);
    write_failure(writer, miss);
}

char *bt_plain_reason(const BtTree *tree, const BtFact *why, BtReasonLength length)
{
    Writer writer = {tree, .most = length == BT_REASON_SHORT ? MAIN_REASONS : INT_MAX};
    if (why->kind == BT_FACT_DECISION) {
        write_choice(&writer, why);
        write_grounds(&writer, why);
        write_nearest_miss(&writer, why, length == BT_REASON_SHORT ? "\n" : " ");
    } else {
        bt_text_add(&writer.out, why->text);
        write_failure(&writer, why);
    }
    return bt_text_take(&writer.out);
}
