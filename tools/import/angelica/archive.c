#include "import/angelica/archive.h"

#include "import/angelica/archive_directory.h"
#include "import/angelica/game_text.h"
#include "import/shared/path_text.h"
#include "import/shared/whole_file.h"

#include <string.h>
#include <zlib.h>

#define MAX_DEFLATE_RATIO 1032

struct archive {
    archive_parts parts;
    GPtrArray *places; /* member_place */
};

static bool check_member(const archive *pack, const member_place *place, uint32_t limit_mb,
                         GError **error) {
    if ((uint64_t)place->offset + place->packed_bytes > pack->parts.bytes) {
        return source_fail_damaged(error, "it lies beyond the end of its archive");
    }
    if (place->bytes > (uint64_t)place->packed_bytes * MAX_DEFLATE_RATIO) {
        return source_fail_damaged(error, "%u bytes cannot unpack to %u", place->packed_bytes,
                                   place->bytes);
    }
    return whole_file_fits(place->bytes, limit_mb, error);
}

static bool unpack(const archive *pack, const member_place *place, uint8_t *to) {
    if (place->packed_bytes >= place->bytes) {
        return archive_parts_read(&pack->parts, place->offset, to, place->bytes);
    }
    g_autofree uint8_t *packed = g_try_malloc(place->packed_bytes);
    uLongf bytes = place->bytes;
    return packed && archive_parts_read(&pack->parts, place->offset, packed, place->packed_bytes) &&
           uncompress(to, &bytes, packed, place->packed_bytes) == Z_OK && bytes == place->bytes;
}

static GBytes *read_member(const tree_file *file, uint32_t limit_mb, GError **error) {
    const member_place *place = file->member;
    if (!check_member(file->archive, place, limit_mb, error)) {
        return NULL;
    }
    g_autofree uint8_t *bytes = g_try_malloc((size_t)place->bytes + 1);
    if (!bytes || !unpack(file->archive, place, bytes)) {
        (void)source_fail_damaged(error, "it does not unpack to its stated size");
        return NULL;
    }
    bytes[place->bytes] = '\0';
    return g_bytes_new_take(g_steal_pointer(&bytes), place->bytes);
}

static void add_member(game_files *game, archive *pack, const member_record *record,
                       text_place place, file_tree *members) {
    g_autofree char *name = text_from_gbk(game, record->name, strlen(record->name));
    g_autofree char *path = path_within_root(name);
    if (!path) {
        problem_add(game->problems, PROBLEM_OUTSIDE, place,
                    "the member '%s' is left out, as its name leads outside the archive", name);
        return;
    }
    member_place *member = g_memdup2(&record->place, sizeof *member);
    g_ptr_array_add(pack->places, member);
    g_autofree char *location = g_strconcat(place.file, "/", path, NULL);
    tree_file file = {.location = location, .read = read_member, .archive = pack, .member = member};
    file_tree_add(members, &file, path);
}

void archive_open(game_files *game, const file_tree *folder, const tree_file *pck,
                  file_tree *members) {
    archive *pack = g_new0(archive, 1);
    pack->places = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(game->archives, pack);
    text_place place = {pck->location, 0, 0};
    g_auto(archive_directory) directory = {0};
    g_autoptr(GError) error = NULL;
    if (!archive_parts_open(&pack->parts, folder, pck, &error) ||
        !directory_open(&directory, &pack->parts, &error)) {
        problem_add(game->problems, PROBLEM_UNREADABLE, place, "%s", error->message);
        return;
    }
    uint32_t read_count = 0;
    entry_result result = ENTRY_READ;
    for (uint32_t i = 0; i < directory.count && result != ENTRY_LOST; i++) {
        member_record record;
        result = directory_next(&directory, &record);
        if (result == ENTRY_READ) {
            add_member(game, pack, &record, place, members);
            read_count++;
        }
    }
    if (read_count < directory.count) {
        problem_add(game->problems, PROBLEM_UNREADABLE, place,
                    "its directory is damaged: %u of %u entries could be read", read_count,
                    directory.count);
    }
}

void archive_close(archive *pack) {
    archive_parts_close(&pack->parts);
    g_ptr_array_unref(pack->places);
    g_free(pack);
}
