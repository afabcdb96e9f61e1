#include "media/exchange.h"

enum {
    RING_RECORDS = 2048
};

static uint32_t page_units(const ear_bank_file *file) {
    return file->flags & EAR_FILE_STREAMS ? ear_page_count(file->frames) : 0;
}

void ear_exchange_init(ear_exchange *exchange, ear_arena *arena, const ear_bank *bank) {
    uint32_t file_count = bank->header->files.count;
    exchange->bank = bank;
    exchange->unit_count = file_count;
    for (uint32_t file = 0; file < file_count; file++) {
        exchange->unit_count += page_units(&bank->files[file]);
    }
    exchange->first_page_units = EAR_NEW(arena, uint32_t, file_count);
    exchange->unit_files = EAR_NEW(arena, uint32_t, exchange->unit_count);
    exchange->samples = EAR_NEW(arena, int16_t *, exchange->unit_count);
    ear_ring_init(&exchange->wants, arena, RING_RECORDS, sizeof(ear_want));
    ear_ring_init(&exchange->news, arena, RING_RECORDS, sizeof(ear_news));
    atomic_init(&exchange->frame, 0);

    uint32_t unit = file_count;
    for (uint32_t file = 0; file < file_count && !arena->failed; file++) {
        exchange->unit_files[file] = file;
        exchange->first_page_units[file] = unit;
        for (uint32_t left = page_units(&bank->files[file]); left > 0; left--) {
            exchange->unit_files[unit++] = file;
        }
    }
}

ear_stretch ear_stretch_at(const ear_exchange *exchange, uint32_t file, uint32_t frame) {
    const ear_bank_file *record = &exchange->bank->files[file];
    const ear_bank_head *head = &exchange->bank->heads[record->heads.first];
    for (uint32_t left = record->heads.count; left > 1; left -= left / 2) {
        head += head[left / 2].first_frame <= frame ? left / 2 : 0;
    }
    if (frame - head->first_frame < head->frames) {
        return (ear_stretch){file, head->first_frame, head->frames,
                             (size_t)head->frames_before * record->channels};
    }
    uint32_t page = frame / EAR_PAGE_FRAMES;
    uint32_t first = page * EAR_PAGE_FRAMES;
    return (ear_stretch){exchange->first_page_units[file] + page, first,
                         (uint32_t)ear_min(EAR_PAGE_FRAMES, record->frames - first), 0};
}
