#include "import/angelica/game_files.h"

#include "import/angelica/archive.h"
#include "import/shared/path_text.h"

#define MAX_TEXT_MB 64

game_files *game_files_new(void) {
    game_files *game = g_new(game_files, 1);
    *game = (game_files){
        .problems = problems_new(),
        .audio = audio_copies_new("audio/"),
        .trees = g_ptr_array_new_with_free_func((GDestroyNotify)file_tree_free),
        .archives = g_ptr_array_new_with_free_func((GDestroyNotify)archive_close),
        .texts = g_string_chunk_new(65536),
        .from_gbk = g_iconv_open("UTF-8", GAME_CHARSET),
    };
    return game;
}

void game_files_free(game_files *game) {
    if (game->from_gbk != (GIConv)-1) {
        g_iconv_close(game->from_gbk);
    }
    g_string_chunk_free(game->texts);
    g_ptr_array_unref(game->archives);
    g_ptr_array_unref(game->trees);
    audio_copies_free(game->audio);
    problems_free(game->problems);
    g_free(game);
}

file_tree *game_keep_tree(game_files *game, file_tree *tree) {
    g_ptr_array_add(game->trees, tree);
    return tree;
}

const char *game_keep_text(game_files *game, const char *text) {
    return g_string_chunk_insert(game->texts, text);
}

file_tree *game_list_folder(game_files *game, const char *folder) {
    return game_keep_tree(game, file_tree_of_folder(folder, GAME_CHARSET, game->problems));
}

static bool is_found_as_utf8(const file_tree *tree, const char *written) {
    g_autofree char *bytes = g_convert(written, -1, GAME_CHARSET, "UTF-8", NULL, NULL, NULL);
    g_autofree char *path =
        bytes && g_utf8_validate(bytes, -1, NULL) ? path_within_root(bytes) : NULL;
    return path && file_tree_find(tree, path);
}

const tree_file *game_seek(game_files *game, const file_tree *tree, const char *written,
                           text_place referrer) {
    g_autofree char *path = g_str_is_ascii(written) ? NULL : path_within_root(written);
    bool is_misread = path && !file_tree_find(tree, path) && is_found_as_utf8(tree, written);
    return file_tree_seek(tree, written, referrer,
                          is_misread ? "not found, because its name was read as GBK and is UTF-8; "
                                       "save the file that names it with a byte-order mark"
                                     : NULL,
                          game->problems);
}

const tree_file *game_want_audio(game_files *game, const char *written, text_place referrer) {
    const tree_file *file = game_seek(game, game->sfx, written, referrer);
    if (file) {
        audio_copies_want(game->audio, file, referrer);
    }
    return file;
}

GBytes *game_read(game_files *game, const tree_file *file, text_place referrer) {
    if (file->leads_outside) {
        problem_add_named(game->problems, PROBLEM_OUTSIDE, file->location, referrer,
                          "not read, as it is a symbolic link that leads outside its folder");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = file->read(file, MAX_TEXT_MB, &error);
    if (!bytes || g_bytes_get_size(bytes) == 0) {
        bool is_there = file->archive || g_file_test(file->location, G_FILE_TEST_EXISTS);
        problem_add_named(game->problems, is_there ? PROBLEM_UNREADABLE : PROBLEM_MISSING,
                          file->location, referrer, bytes ? "the file is empty" : error->message);
        return NULL;
    }
    return g_steal_pointer(&bytes);
}
