/* Codes the changes in an agent's mind, and in what its host keeps for it. */
#include "ai/base/numbers.h"
#include "ai/core/registry.h"
#include "ai/core/tick.h"
#include "ai/core/value.h"
#include "ai/record/format.h"

/* A quick test for a writer. Equal values can differ in their unused bytes, so false proves
 * nothing. */
static inline bool is_plainly_unchanged(const BtCodec *codec, const void *real, const void *copy,
                                        size_t size)
{
    return codec->is_writing && memcmp(real, copy, size) == 0;
}

static inline void code_changed_belief(BtChanges *changes, int position, const BtBelief *real,
                                       BtBelief *copy)
{
    if (bt_changes_include(changes, position, !bt_belief_is_identical(real, copy)))
        *copy = bt_code_belief(changes->codec, *real);
}

/* --- The mind */

/* Codes the state of the random generator, and then each node's mark bits. BT_MARK_DETACHED is left
 * out, because a reader can work it out. */
static void code_marks(BtCodec *codec, const BtAgent *agent, const BtAgent *copy)
{
    BtChanges changes = bt_changes_begin(codec);
    if (bt_changes_include(&changes, 0, agent->mind->random.state != copy->mind->random.state))
        copy->mind->random.state = bt_code_number(codec, agent->mind->random.state);
    int position = 1;
    for (BtNodeId first = 0; first < agent->tree->nodes.count; first += 64) {
        const int count = bt_min(agent->tree->nodes.count - first, 64);
        for (BtMark mark = 0; mark < BT_MARK_DETACHED; mark++) {
            uint64_t *word = bt_mark_word(copy->mind, mark, first);
            const uint64_t flipped = *word ^ *bt_mark_word(agent->mind, mark, first);
            if (bt_changes_include(&changes, position++, flipped != 0))
                *word ^= bt_code_number(codec, flipped) & UINT64_MAX >> (64 - count);
        }
    }
    bt_changes_end(&changes);
}

static void code_board(BtCodec *codec, const BtAgent *agent, const BtAgent *copy)
{
    BtChanges changes = bt_changes_begin(codec);
    for (BtKey key = 1; key <= agent->tree->own_keys; key++) {
        BtBelief *belief = bt_own_belief(copy, key);
        code_changed_belief(&changes, key - 1, bt_own_belief(agent, key), belief);
        belief->writer = belief->writer <= agent->tree->nodes.count ? belief->writer : 0;
    }
    bt_changes_end(&changes);
}

static void code_node_states(BtCodec *codec, const BtAgent *agent, const BtAgent *copy)
{
    const BtTree *tree = agent->tree;
    const BtNode *root = bt_node_at(tree, 0);
    const bool has_any =
        !codec->is_writing || memcmp(bt_state_of(agent, root), bt_state_of(copy, root),
                                     tree->mind_size - tree->state_offset) != 0;
    BtChanges changes = bt_changes_begin(codec);
    for (const BtNode *node = root; has_any && node < root + tree->nodes.count; node++) {
        for (int word = 0; word < node->state_words; word++) {
            const int32_t value = bt_state_of(agent, node)[word];
            if (!bt_changes_include(&changes, node->state_at + word,
                                    value != bt_state_of(copy, node)[word]))
                continue;
            const int32_t most = bt_state_word(node, word).field->is_child
                                     ? bt_child_count(tree, node) - 1
                                     : BT_LARGEST + 1;
            bt_state_of(copy, node)[word] = bt_code_integer(codec, value, 0, most);
        }
    }
    bt_changes_end(&changes);
}

static void code_mind(BtCodec *codec, const BtAgent *agent, const BtAgent *copy)
{
    // A mind seldom changes between ticks, and then all three of its lists of changes are empty.
    if (is_plainly_unchanged(codec, agent->mind, copy->mind, agent->tree->mind_size)) {
        bt_codec_append(codec, (const uint8_t[3]){0}, 3);
        return;
    }
    code_marks(codec, agent, copy);
    code_board(codec, agent, copy);
    code_node_states(codec, agent, copy);
}

static void find_detached(const BtAgent *agent)
{
    for (BtNodeId first = 0; first < agent->tree->nodes.count; first += 64)
        *bt_mark_word(agent->mind, BT_MARK_DETACHED, first) = 0;
    bt_restore_detached(agent);
}

/* --- The host's state. When reading, these functions still call the host's hooks. The hooks are
 * then stubs, and their results are ignored. */

static void code_percepts(BtCodec *codec, const BtAgent *agent, BtStubHost *copy)
{
    const BtRegistry *registry = agent->tree->registry;
    BtChanges changes = bt_changes_begin(codec);
    const BtValue self = registry->hooks.self ? registry->hooks.self(agent->host) : bt_unset();
    if (bt_changes_include(&changes, 0, !bt_value_is_identical(&self, &copy->self)))
        copy->self = bt_code_value(codec, self);
    const int count = registry->keys.count;
    BtStubPercept *percepts = copy->percepts;
    for (int i = 0; i < count; i++) {
        const BtHostKey *key = registry->keys.items[i];
        const BtBelief belief = key->read(agent->host, key->id);
        if (!is_plainly_unchanged(codec, &belief, &percepts[i].belief, sizeof belief))
            code_changed_belief(&changes, i + 1, &belief, &percepts[i].belief);
    }
    bt_changes_end(&changes);
}

static void code_table(BtCodec *codec, const BtAgent *agent, const BtKeyInfo *info, BtStubKey *copy)
{
    const BtTableHooks *hooks = agent->tree->registry->hooks.tables;
    int count = 0;
    const BtValue *indexes = codec->is_writing ? hooks->indexes(agent->host, info, &count) : NULL;
    // Code the count as old entries plus new ones. bt_code_count limits the new ones to the bytes
    // that are left, so a damaged count cannot use up the memory.
    const int kept =
        bt_code_integer(codec, bt_min(count, copy->indexes.count), 0, copy->indexes.count);
    count = kept + bt_code_count(codec, count - kept);
    copy->indexes.count = copy->entries.count = kept;
    BtChanges changes = bt_changes_begin(codec);
    for (int i = 0; i < count; i++) {
        if (i >= kept) {
            (void)BT_PUSH(copy->indexes);
            (void)BT_PUSH(copy->entries);
        }
        const BtValue index = indexes ? indexes[i] : bt_unset();
        const BtBelief *found = indexes ? hooks->find(agent->host, info, index) : NULL;
        const BtBelief entry = found ? *found : (BtBelief){.value = info->table->otherwise};
        if (bt_changes_include(&changes, i,
                               !bt_value_is_identical(&index, &copy->indexes.items[i]) ||
                                   !bt_belief_is_identical(&entry, &copy->entries.items[i]))) {
            copy->indexes.items[i] = bt_code_value(codec, index);
            copy->entries.items[i] = bt_code_belief(codec, entry);
        }
    }
    bt_changes_end(&changes);
}

static void code_shared(BtCodec *codec, const BtAgent *agent, const BtKeyInfo *info,
                        BtStubKey *copy)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    const BtBelief *shared =
        hooks->shared_key ? hooks->shared_key(agent->host, info->symbol, false) : NULL;
    const BtBelief belief = shared ? *shared : copy->shared;
    copy->is_shared = bt_code_flag(codec, shared != NULL);
    if (bt_code_flag(codec, !bt_belief_is_identical(&belief, &copy->shared)))
        copy->shared = bt_code_belief(codec, belief);
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void code_name(BtCodec *codec, char **kept, const char *name)
{
    name = bt_code_text(codec, name);
    bt_free(*kept);
    *kept = name ? bt_duplicate_text(name) : NULL;
}

/* Writes each entity name or phrase that has changed: a tag (1 for a name, 2 for a phrase), the
 * entity's id, and the text. A tag of 0 ends the list. */
static void write_names(BtCodec *codec, const BtAgent *agent, BtStubHost *copy)
{
    const BtHooks *hooks = &agent->tree->registry->hooks;
    for (int i = 0; i < 2 * copy->names.count; i++) {
        BtEntityName *entity = &copy->names.items[i / 2];
        const char *(*ask)(void *, uint32_t) = i % 2 ? hooks->entity_phrase : hooks->entity_name;
        char **kept = i % 2 ? &entity->phrase : &entity->name;
        const char *name = ask ? ask(agent->host, entity->id) : NULL;
        if (is_same_text(name, *kept))
            continue;
        bt_code_number(codec, (uint64_t)i % 2 + 1);
        bt_code_number(codec, entity->id);
        code_name(codec, kept, name);
    }
    bt_code_number(codec, 0);
}

static void read_names(BtCodec *codec, BtStubHost *copy)
{
    for (uint64_t which; (which = bt_read_number(codec)) != 0;) {
        BtEntityName *entity = bt_stub_name(copy, (uint32_t)bt_read_number(codec));
        code_name(codec, which == 1 ? &entity->name : &entity->phrase, NULL);
    }
}

void bt_code_state(BtCodec *codec, const BtAgent *agent, const BtAgent *copy)
{
    BtStubHost *host = copy->host;
    code_mind(codec, agent, copy);
    code_percepts(codec, agent, host);
    for (BtKey key = 1; key <= agent->tree->own_keys; key++) {
        const BtKeyInfo *info = &agent->tree->keys.items[key];
        if (info->table)
            code_table(codec, agent, info, &host->keys[key]);
        else if (info->is_shared)
            code_shared(codec, agent, info, &host->keys[key]);
    }
    if (codec->is_writing) {
        write_names(codec, agent, host);
    } else {
        read_names(codec, host);
        find_detached(copy);
    }
}

void bt_forget_state(const BtAgent *copy)
{
    BtStubHost *host = copy->host;
    memset(copy->mind, 0, copy->tree->mind_size);
    for (int i = 0; i < copy->tree->registry->keys.count; i++)
        host->percepts[i] = (BtStubPercept){0};
    for (BtStubKey *key = host->keys + 1; key <= host->keys + host->key_count; key++) {
        key->shared = (BtBelief){0};
        key->indexes.count = key->entries.count = 0;
    }
    host->self = bt_unset();
    host->calls.count = host->members.count = 0;
    bt_stub_forget_names(host);
}

_Static_assert(BT_MAX_ARGUMENTS == 2,
               "a call with more arguments needs a new version of the format");

void bt_code_calls(BtCodec *codec, BtStubHost *host)
{
    const int count = bt_code_count(codec, host->calls.count);
    if (!codec->is_writing)
        host->calls.count = host->members.count = host->next_call = 0;
    for (int i = 0; i < count; i++) {
        BtCall *call = codec->is_writing ? &host->calls.items[i] : BT_PUSH(host->calls);
        call->kind = (BtCallKind)(bt_code_number(codec, call->kind) % BT_CALL_KINDS);
        call->subject = bt_code_number(codec, call->subject);
        if (call->kind != BT_CALL_GROUP) {
            call->arguments[0] = bt_code_value(codec, call->arguments[0]);
            call->arguments[1] = bt_code_value(codec, call->arguments[1]);
            call->result = bt_code_value(codec, call->result);
            continue;
        }
        call->first_member = codec->is_writing ? call->first_member : host->members.count;
        call->member_count = bt_code_count(codec, call->member_count);
        for (int at = call->first_member; at < call->first_member + call->member_count; at++) {
            BtValue *member = codec->is_writing ? &host->members.items[at] : BT_PUSH(host->members);
            *member = bt_code_value(codec, *member);
        }
    }
}
