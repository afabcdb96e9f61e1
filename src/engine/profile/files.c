/* The files in memory, and what holds each. */
#include "bank/reference.h"
#include "engine/profile/state.h"

enum {
    MOST_HOLDERS = 16,
    /* Finding a file's holders searches the bank, so a look at a large one asks about only some. */
    WORK_PER_LOOK = 1 << 21,
    LEAST_FILES_PER_LOOK = 8,
};

static void add_holders(ear_report_text *text, ear_loader *loader, uint32_t file) {
    static const char *const types[] = {
        [EAR_HOLDER_EVENT] = "event",     [EAR_HOLDER_GROUP] = "group",
        [EAR_HOLDER_VALUE] = "value",     [EAR_HOLDER_SET] = "set",
        [EAR_HOLDER_PRELOAD] = "preload", [EAR_HOLDER_PLAYING] = "playing"};
    ear_holder holders[MOST_HOLDERS];
    size_t count = ear_loader_file_holders(loader, file, holders, MOST_HOLDERS);
    ear_line_add_number(text, (int64_t)count);
    for (size_t i = 0; i < count && i < MOST_HOLDERS; i++) {
        ear_line_add_text(text, types[holders[i].type]);
        ear_line_add_text(text, holders[i].what);
        ear_line_add_number(text, holders[i].count);
    }
}

/* Holding off reloads keeps the bank and the loader as they are, and holds up no other caller. */
void ear_profile_write_files(ear_engine *engine, ear_report_text *text, uint32_t next_file) {
    const ear_bank *bank = &engine->bank;
    ear_mutex_lock(engine->reloading.mutex);
    ear_loader *loader = engine->world->loader;
    uint32_t count = bank->header->files.count;
    int64_t search_work = (int64_t)bank->header->leaves.count + ear_reference_count(bank) + 1;
    int64_t searches_left = ear_max(WORK_PER_LOOK / search_work, LEAST_FILES_PER_LOOK);
    uint32_t last_searched = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t file = (next_file % count + i) % count;
        ear_file_use use = ear_loader_file_use(loader, file);
        if (use.bytes == 0) {
            continue;
        }
        ear_line_begin(text, "file");
        ear_line_add_text(text, ear_bank_text(bank, bank->files[file].path));
        ear_line_add_number(text, (int64_t)use.bytes);
        ear_line_add_number(text, (bank->files[file].flags & EAR_FILE_STREAMS) != 0);
        if (!use.is_held) {
            ear_line_add_number(text, 0);
        } else if (searches_left-- > 0) {
            add_holders(text, loader, file);
            last_searched = file;
        } else {
            ear_line_add_number(text, -1);
        }
        ear_line_end(text);
    }
    ear_mutex_unlock(engine->reloading.mutex);
    ear_line_begin(text, "files");
    ear_line_add_number(text, searches_left < 0 ? last_searched + 1 : 0);
    ear_line_end(text);
}
