/* Reads a save of any version. */
#include "game/save/parts.h"

#include "ai/base/diagnostics.h"
#include "ai/base/fields.h"
#include "ai/base/file.h"
#include "ai/base/stored.h"
#include "game/content/meter.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    PATIENCE_SECONDS = 15, // the longest replay on opening, so that no save can hang the game
    LONGEST_SUMMARY = 4096,
};

static bool check_header(const SaveFile *file, const BtReader *reader)
{
    const BtJson *top = file->frame->root;
    const BtJson *version = bt_json_field(top, "version");
    const BtPosition whole = {.path = file->frame->path};
    if (strcmp(bt_json_text(top, "format"), SAVE_FORMAT) != 0 || !version || version->number < 1)
        bt_error(reader->diagnostics, whole, "this is not a Bestiary save");
    else if (version->number > SAVE_VERSION)
        bt_error(reader->diagnostics, whole,
                 "this save is from a newer Bestiary: its format is version %.10g, and this one "
                 "reads up to %d",
                 version->number, SAVE_VERSION);

    else
        return true;
    return false;
}

static void check_checksum(const SaveFile *file, const BtReader *reader)
{
    const BtJson *checksum = bt_json_field(file->frame->root, "checksum");
    if (checksum && !save_file_has_checksum(file, bt_load_bits(reader, checksum)))
        bt_error(reader->diagnostics, (BtPosition){.path = file->frame->path},
                 "the save is damaged: its checksum does not match (if you edited it on purpose, "
                 "delete \"checksum\")");
}

static Tone read_tone(const BtJson *entry, const BtReader *reader)
{
    static const Tone numbered_in_version_1[] = {TONE_PLAIN, TONE_SPEECH, TONE_GOOD, TONE_DANGER};
    const BtJson *tone = bt_json_field(entry, "tone");
    if (tone && tone->text)
        return (Tone)bt_max(bt_json_to_choice(tone, tone_names, "tone", reader->diagnostics), 0);
    return numbered_in_version_1[bt_load_field(reader, entry, "tone",
                                               BT_COUNT(numbered_in_version_1) - 1)];
}

static void read_messages(Loader *loader, const char *name, Messages *messages)
{
    const BtReader *reader = &loader->reader;
    Archive *archive = &loader->archive;
    int count = 0;
    archive->open(archive, name, &count, BT_LARGEST);
    archive_reserve(archive, count, 2 * sizeof(Message));
    for (int i = 0; i < count && !archive->is_stopped; i++) {
        const BtJson *entry = loader_take(loader, NULL);
        if (!entry)
            break;
        const BtJson *milestone = bt_json_field(entry, "milestone");
        Message *message = BT_PUSH(*messages);
        *message = (Message){0};
        message->position = BEFORE_ALL_INPUTS + bt_load_field(reader, entry, "input", BT_LARGEST);
        message->turn = bt_load_field(reader, entry, "turn", BT_LARGEST);
        message->tone = read_tone(entry, reader);
        message->text = bt_duplicate_text(bt_json_text(entry, "text"));
        message->who = bt_load_field(reader, entry, "who", BT_LARGEST);
        if (milestone)
            message->milestone = (Milestone)bt_max(
                bt_json_to_choice(milestone, milestone_names, "milestone", reader->diagnostics), 0);
    }
    archive->close(archive);
}

/* Reads the present into a new timeline. Returns false if the save is damaged, sometimes without
 * reporting an error. */
static bool read_present(SavedGame *game, TreesReading *trees, Codes *codes, LoadOptions options)
{
    Loader *loader = trees->loader;
    const BtJson *top = loader->top;
    if (!read_trees(trees) || !codes_read(codes, top, game->content, loader->reader.diagnostics))
        return false;
    loader->reader.version =
        bt_max(bt_load_field(&loader->reader, top, "minds_version", BT_STORE_VERSION), 1);
    const Cast *cast = bt_json_field(top, "cast") ? read_cast(trees, bt_json_field(top, "cast"))
                                                  : content_cast(game->content);
    const Keyframe present = cast ? read_moment(loader, cast) : (Keyframe){0};
    if (!present.world)
        return false;
    world_index(present.world);
    game->timeline =
        timeline_create(present.world, present.histories, options.tracing, options.history_budget);
    game->timeline->keeps_log = options.keeps_log;
    read_messages(loader, "log", &game->timeline->journal.log);
    read_messages(loader, "milestones", &game->timeline->journal.milestones);
    return !loader->archive.is_stopped;
}

/* Makes the present the start of the game. */
static void go_without_past(SavedGame *game)
{
    Journal *journal = &game->timeline->journal;
    for (int i = 0; i < journal->log.count; i++)
        journal->log.items[i].position = BEFORE_ALL_INPUTS;
    for (int i = 0; i < journal->milestones.count; i++)
        journal->milestones.items[i].position = BEFORE_ALL_INPUTS;
    game->view.position = 0;
}

/* A later release may refuse an old version of a tree, which must not keep the present from
 * opening. So problems in the past are not errors, and only go into `caveat`. */
static void read_past_and_updates(SavedGame *game, TreesReading *trees, BtText *caveat)
{
    Loader *loader = trees->loader;
    BtDiagnostics *problems = loader->reader.diagnostics = bt_diagnostics_create();
    Casts casts = {0};
    BT_EACH_JSON (list, bt_json_field(loader->top, "casts")) {
        const Cast *cast = read_cast(trees, list);
        casts.count = cast ? casts.count : 0;
        if (!cast)
            break;
        *BT_PUSH(casts) = cast;
    }
    if (!read_past(loader, game->content, game->timeline, &casts)) {
        go_without_past(game);
        bt_text_format(caveat, "only turn %d could be loaded, and no other",
                       game->timeline->world->turn);
    } else if (!read_updates(loader, game->content, game->timeline, &game->view)) {
        bt_text_format(caveat, "nothing after turn %d could be loaded",
                       timeline_last_turn(game->timeline));
    }
    if (bt_diagnostics_errors(problems) > 0)
        bt_text_format(caveat, " (%s)", bt_diagnostics_gravest(problems)->message);
    free(casts.items);
    bt_diagnostics_destroy(problems);
}

static bool has_patience(clock_t start)
{
    return clock() - start < PATIENCE_SECONDS * CLOCKS_PER_SEC;
}

/* Replays the inputs appended to an autosave. If an input's result does not match its recorded
 * hash, that input and all later ones are dropped. */
static void catch_up(Timeline *timeline, clock_t start, BtText *caveat)
{
    int end = timeline->inputs.count;
    while (end > timeline->position && timeline->inputs.items[end - 1].digest == 0)
        end--; // skip inputs that a rerun with edited trees had not yet replayed
    while (timeline->position < end && !timeline->has_departed && has_patience(start) &&
           meter_show("replayed", timeline->position, end) && timeline_advance(timeline))
        continue;
    meter_hide();
    if (!timeline->has_departed)
        return;
    const int last_true = timeline->position - 1;
    timeline_restore(timeline,
                     &timeline->keyframes.items[timeline_keyframe_before(timeline, last_true)]);
    while (timeline->position < last_true && timeline_advance(timeline))
        continue;
    timeline_drop_future(timeline);
    bt_text_separate(caveat, "; ");
    bt_text_format(caveat,
                   "the turns after turn %d no longer replay as they were played, and are left out",
                   timeline->world->turn);
}

static void go_to_view(const SavedGame *game, BtText *caveat)
{
    Timeline *timeline = game->timeline;
    const clock_t start = clock();
    timeline->focus = game->view.focus;
    catch_up(timeline, start, caveat);
    const int wanted = bt_min(game->view.position, timeline->inputs.count);
    // Check the past in parts, so that the time limit can be tested between them.
    const Keyframe *doubt = NULL;
    while ((doubt = timeline_doubt_at(timeline, wanted)) && !doubt->follows_gap &&
           has_patience(start) &&
           timeline_check_past(timeline, wanted, bt_min(wanted, 2 * doubt->checked + 1)))
        continue;
    if (!doubt && has_patience(start))
        timeline_seek_position(timeline, bt_min(wanted, timeline->present));
    while (timeline->position < wanted && has_patience(start) && !meter_is_stopped() &&
           timeline_advance(timeline))
        continue;
    if (timeline->position == wanted)
        return;
    bt_text_separate(caveat, "; ");
    bt_text_format(caveat, "the turn that was in view %s, so this is turn %d",
                   doubt && doubt->follows_gap ? "no longer replays as it was played"
                                               : "takes long to replay",
                   timeline->world->turn);
}

bool save_read(SavedGame *game, SaveFile *file, LoadOptions options, BtText *caveat,
               BtDiagnostics *diagnostics)
{
    assert(game->content->latest.count == PLAYER_SPECIES + 1);
    const int errors = bt_diagnostics_errors(diagnostics);
    const BtJson *top = file->frame->root;
    Codes codes = {0};
    Loader loader = loader_of(file, (BtReader){game->content->registry, diagnostics,
                                               .entity = codes_entity, .context = &codes});
    if (!check_header(file, &loader.reader))
        return false;
    const BtJson *automatic = bt_json_field(top, "automatic");
    game->title = bt_duplicate_text(bt_json_text(top, "title"));
    game->is_automatic = automatic && automatic->truth;
    archive_view(&loader.archive, &game->view);
    if (options.history_budget == 0 &&
        (file->updates.total > 0 ||
         game->view.position != bt_load_field(&loader.reader, top, "present", BT_LARGEST)))
        options.history_budget = LEAST_HISTORY_BUDGET;
    TreesReading trees = {.loader = &loader, .content = game->content};
    const bool has_present = read_present(game, &trees, &codes, options);
    if (loader.archive.room == 0)
        bt_error(diagnostics, (BtPosition){.path = file->frame->path},
                 "the save is damaged: it asks for far more memory than a game of its size needs");
    else if (has_present)
        check_checksum(file, &loader.reader);
    else if (bt_diagnostics_errors(diagnostics) == errors)
        save_report_damage(file->frame->path, diagnostics);
    const bool is_read = bt_diagnostics_errors(diagnostics) == errors;
    if (is_read && options.history_budget > 0 && bt_json_field(top, "inputs"))
        read_past_and_updates(game, &trees, caveat);
    else if (is_read)
        go_without_past(game);
    trees_reading_release(&trees);
    if (is_read)
        go_to_view(game, caveat);
    if (is_read && meter_is_stopped())
        bt_error(diagnostics, (BtPosition){.path = file->frame->path}, "the loading was stopped");
    return is_read && !meter_is_stopped();
}

SaveSummary save_summary(const char *path)
{
    char line[LONGEST_SUMMARY] = "";
    FILE *stream = *bt_file_measure(path, MAX_SAVE_MEBIBYTES).problem ? NULL : fopen(path, "r");
    if (stream) {
        if (!fgets(line, sizeof line, stream))
            *line = '\0';
        fclose(stream);
    }
    char *closed = bt_format("%s}", line);
    BtDocument *document = bt_document_parse_quietly(closed);
    const BtJson *top = document ? document->root : NULL;
    const BtJson *automatic = bt_json_field(top, "automatic");
    const BtJson *over = bt_json_field(top, "over");
    const BtJson *turn = bt_json_field(top, "turn");
    SaveSummary summary = {0};
    if (automatic && over)
        summary =
            (SaveSummary){bt_symbol(bt_json_text(top, "title")), automatic->truth, over->truth,
                          turn ? (int32_t)fmin(fmax(turn->number, 0), BT_LARGEST) : 0};
    bt_document_destroy(document);
    free(closed);
    return summary;
}
