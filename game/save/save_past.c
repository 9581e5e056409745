/* Writes and reads a game's past: its inputs, and the keyframes from which they are replayed. */
#include "game/save/parts.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json_writer.h"
#include "ai/base/stored.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEYFRAMES = 100,
};

/* Returns `casts->count` if the cast is not listed. */
static int index_of(const Casts *casts, const Cast *cast)
{
    int index = casts->count - 1;
    while (index >= 0 && casts->items[index] != cast)
        index--;
    return index < 0 ? casts->count : index;
}

Casts casts_of(const Timeline *timeline)
{
    Casts casts = {0};
    if (timeline->keyframes.count == 0)
        return casts;
    *BT_PUSH(casts) = timeline->keyframes.items[0].world->cast;
    for (int i = 0; i < timeline->inputs.count; i++) {
        const Input *input = &timeline->inputs.items[i];
        if (input->kind == INPUT_RELOAD && index_of(&casts, input->cast) == casts.count)
            *BT_PUSH(casts) = input->cast;
    }
    return casts;
}

static void write_inputs(Archive *archive, const char *name, const SavedGame *game,
                         const Casts *casts, int first, int end)
{
    const Cast *latest = content_cast(game->content);
    archive->open(archive, name, &(int){end - first}, 0);
    for (int i = first; i < end && !archive->is_stopped; i++) {
        Input input = game->timeline->inputs.items[i];
        archive_input(archive, latest, &input,
                      &(int32_t){input.kind == INPUT_RELOAD ? index_of(casts, input.cast) : 0});
    }
    archive->close(archive);
}

/* Besides the start, a save keeps each keyframe that a replay might fail to reproduce. */
static bool is_worth_saving(const Keyframe *keyframe)
{
    const bool is_in_doubt = keyframe->may_not_replay && keyframe->checked < keyframe->position;
    return keyframe->position == 0 || keyframe->follows_gap || is_in_doubt;
}

void write_past(Writer *writer, const SavedGame *game, const Casts *casts, int present)
{
    Archive *archive = &writer->archive;
    const Timeline *timeline = game->timeline;
    bt_put_nonzero(writer->out, "present", present);
    write_inputs(archive, "inputs", game, casts, 0, timeline->inputs.count);
    archive->open(archive, "keyframes", &(int){0}, 0);
    for (int i = 0; i < timeline->keyframes.count; i++) {
        const Keyframe *keyframe = &timeline->keyframes.items[i];
        if (!is_worth_saving(keyframe) || keyframe->position == present)
            continue;
        archive->open(archive, NULL, NULL, 0);
        bt_put_nonzero(writer->out, "position", keyframe->position);
        write_moment(writer, keyframe->world, &keyframe->histories);
        archive->close(archive);
    }
    archive->close(archive);
}

char *save_update_text(const SavedGame *game, int first, int end)
{
    Writer writer;
    writer_start(&writer, NULL, game->content->registry);
    SavedView view = game->view;
    bt_put_open(writer.out, NULL, '{');
    write_inputs(&writer.archive, "then", game, &(Casts){0}, first, end);
    archive_view(&writer.archive, &view);
    bt_text_add(writer.out, "}\n");
    char *text = bt_text_take(writer.out);
    writer_release(&writer);
    return text;
}

/* Adds a list's inputs to `inputs`. Returns false if one is a reload that makes no sense. */
static bool read_inputs(Archive *archive, const char *name, const Cast *latest, const Casts *casts,
                        Inputs *inputs)
{
    int count = 0;
    int species = casts->count > 0 ? casts->items[0]->count : 0;
    bool is_sound = true;
    archive->open(archive, name, &count, BT_LARGEST - inputs->count);
    archive_reserve(archive, count, sizeof(Input));
    for (int i = 0; i < count && is_sound && !archive->is_stopped; i++) {
        Input input = {0};
        int32_t cast = 0;
        archive_input(archive, latest, &input, &cast);
        if (input.kind == INPUT_RELOAD) {
            is_sound = cast >= 0 && cast < casts->count &&
                       casts->items[cast]->count >= species; // a reload never removes species
            input.cast = is_sound ? casts->items[cast] : NULL;
            species = is_sound ? input.cast->count : species;
        }
        *BT_PUSH(*inputs) = input;
    }
    archive->close(archive);
    return is_sound && !archive->is_stopped;
}

/* The set of species and the turn that are reached after the first `position` inputs. */
typedef struct {
    int position;
    const Cast *cast;
    int32_t turn;
} Progression;

static void follow_inputs(Progression *progression, const Inputs *inputs, int end)
{
    for (; progression->position < bt_min(end, inputs->count); progression->position++) {
        const Input *input = &inputs->items[progression->position];
        progression->turn += input->kind == INPUT_ACTION;
        progression->cast = input->kind == INPUT_RELOAD ? input->cast : progression->cast;
    }
}

/* Reads the keyframes before position `present`, and follows the inputs up to there. Returns false
 * if the keyframes do not fit the inputs. */
static bool read_keyframes(Loader *loader, const Inputs *inputs, int present,
                           Progression *progression, Keyframes *keyframes)
{
    Archive *archive = &loader->archive;
    int count = 0;
    archive->open(archive, "keyframes", &count, MOST_KEYFRAMES);
    bool is_sound = (count > 0) == (present > 0);
    for (int i = 0; i < count && is_sound; i++) {
        int32_t position = 0;
        archive->open(archive, NULL, NULL, 0);
        archive->number(archive, "position", &position, 0, i == 0 ? 0 : present - 1);
        is_sound = i == 0 || position > progression->position;
        follow_inputs(progression, inputs, position);
        Keyframe keyframe = read_moment(loader, progression->cast);
        archive->close(archive);
        if (!keyframe.world)
            break;
        keyframe.position = position;
        keyframe.may_not_replay = true; // otherwise it would not have been saved
        *BT_PUSH(*keyframes) = keyframe;
        progression->turn = i == 0 ? keyframe.world->turn : progression->turn;
        is_sound = is_sound && progression->turn == keyframe.world->turn;
    }
    archive->close(archive);
    follow_inputs(progression, inputs, present);
    return is_sound && keyframes->count == count && !archive->is_stopped;
}

bool read_past(Loader *loader, ContentStore *content, Timeline *timeline, const Casts *casts)
{
    const World *world = timeline->world;
    Inputs inputs = {0};
    Keyframes keyframes = {0};
    bool is_sound = casts->count > 0 &&
                    read_inputs(&loader->archive, "inputs", content_cast(content), casts, &inputs);
    const int present = bt_load_field(&loader->reader, loader->top, "present", inputs.count);
    Progression progression = {.cast = is_sound ? casts->items[0] : NULL, .turn = world->turn};
    is_sound = is_sound && read_keyframes(loader, &inputs, present, &progression, &keyframes) &&
               progression.cast == world->cast && progression.turn == world->turn &&
               bt_diagnostics_errors(loader->reader.diagnostics) == 0;
    if (is_sound) {
        timeline->keyframes.items[0].may_not_replay =
            strcmp(bt_json_text(loader->top, "release"), BESTIARY_VERSION) != 0 ||
            !bt_json_field(loader->top, "checksum");
        timeline_adopt_past(timeline, inputs, present, keyframes);
        return true;
    }
    for (int i = 0; i < keyframes.count; i++)
        keyframe_release(&keyframes.items[i]);
    free(keyframes.items);
    free(inputs.items);
    return false;
}

bool read_updates(Loader *loader, ContentStore *content, Timeline *timeline, SavedView *view)
{
    ListLines *updates = &loader->file->updates;
    bool is_sound = true;
    while (is_sound && updates->count < updates->total) {
        const int count_before = timeline->inputs.count;
        SavedView next = {0};
        loader_enter(loader, save_file_next(loader->file, updates, loader->reader.diagnostics));
        is_sound = read_inputs(&loader->archive, "then", content_cast(content), &(Casts){0},
                               &timeline->inputs);
        archive_view(&loader->archive, &next);
        loader->archive.close(&loader->archive);
        is_sound = is_sound && bt_diagnostics_errors(loader->reader.diagnostics) == 0;
        if (is_sound)
            *view = next;
        else
            timeline->inputs.count = count_before;
    }
    return is_sound;
}
