#include "game/cli/opening.h"

#include "game/cli/call.h"
#include "game/files/mounts.h"

#include <stdlib.h>

void notes_add_game(Notes *notes, const Game *game)
{
    const ContentStore *content = game->content;
    const Mounts *mounts = &content->mounts;
    notes->limits |= game_world(game)->limits_reached;
    for (int i = 0; i < content->opened.count; i++)
        paths_add_new(&notes->opened, content->opened.items[i]);

    Paths copies = copies_in_use(mounts, &content->opened);
    for (int i = 0; i < copies.count; i++)
        paths_add_new(&notes->copies, copies.items[i]);
    paths_release(&copies);
    if (!notes->outdated)
        notes->outdated = describe_outdated_copy(mounts, &content->opened);

    if (mounts_first(mounts, MOUNT_OVERRIDE)) {
        mounts_release(&notes->with_overrides);
        notes->with_overrides = mounts_duplicate(mounts);
    }
}

static void print_list(const char *heading, const Paths *paths)
{
    BtText list = {0};
    for (int i = 0; i < paths->count; i++) {
        bt_text_separate(&list, ", ");
        bt_text_add(&list, paths->items[i]);
    }
    if (paths->count > 0)
        print_line(stderr, "note: %s: %s", heading, list.chars);
    bt_text_release(&list);
}

static bool uses_folder(const Notes *notes, const Mount *folder)
{
    bool is_used = false;
    for (int i = 0; i < notes->opened.count && !is_used; i++) {
        char *absolute = path_absolute(notes->opened.items[i]);
        is_used = path_within(absolute, folder->full_path);
        free(absolute);
    }
    return is_used;
}

/* Warns of files in --trees or --against folders that replaced no file of the game. Without the
 * warning, a comparison would seem to show that those edits change nothing. */
static void print_unused_overrides(const Notes *notes)
{
    EACH_MOUNT (mount, &notes->with_overrides) {
        if (mount->kind == MOUNT_OVERRIDE && !uses_folder(notes, mount))
            print_line(stderr, "%s: note: this game uses no file of that folder", mount->path);
    }
    Paths unused = unused_overrides(&notes->with_overrides, &notes->opened);
    print_list("these files were not used", &unused);
    paths_release(&unused);
}

void notes_print(Notes *notes)
{
    print_list("your edited copies were used in place of the originals", &notes->copies);
    if (notes->outdated)
        print_line(stderr, "note: %s", notes->outdated);
    print_unused_overrides(notes);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (notes->limits >> limit & 1)
            print_line(stderr, "note: %s", limit_texts[limit]);
    }

    paths_release(&notes->opened);
    paths_release(&notes->copies);
    free(notes->outdated);
    mounts_release(&notes->with_overrides);
    *notes = (Notes){0};
}
