/* Files, their pages, and the clips of them that nodes play. */
#include "bank/checks.h"

static bool clip_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_clip *clip = &bank->clips[index];
    return clip->file < COUNT(files) && clip->end <= bank->files[clip->file].frames &&
           clip->start <= clip->loop_start && clip->loop_start < clip->loop_end &&
           clip->loop_end <= clip->end && clip->start <= clip->from_low &&
           clip->from_low <= clip->from_high && clip->from_high < clip->end;
}

static bool heads_ok(const ear_bank *bank, const ear_bank_file *file) {
    if (file->heads.count == 0 || !within(file->heads, COUNT(heads))) {
        return false;
    }
    uint64_t end = 0;
    uint64_t total = 0;
    for (uint32_t i = 0; i < file->heads.count; i++) {
        const ear_bank_head *head = &bank->heads[file->heads.first + i];
        if (head->first_frame < end || head->first_frame % EAR_PAGE_FRAMES != 0 ||
            head->frames == 0 || head->frames_before != total) {
            return false;
        }
        end = (uint64_t)head->first_frame + head->frames;
        total += head->frames;
        if (end > file->frames || (end < file->frames && end % EAR_PAGE_FRAMES != 0)) {
            return false;
        }
    }
    return (file->flags & EAR_FILE_STREAMS) || (file->heads.count == 1 && total == file->frames);
}

static bool file_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_file *file = &bank->files[index];
    uint32_t next_page = index + 1 < COUNT(files) ? file[1].first_page : COUNT(pages);
    return file->path < COUNT(text) && file->rate_hz >= EAR_MIN_RATE_HZ &&
           file->rate_hz <= EAR_MAX_RATE_HZ && (file->channels == 1 || file->channels == 2) &&
           file->frames > 0 && file->frames <= EAR_MAX_FILE_FRAMES &&
           optional(file->setup, COUNT(setups)) && file->gain >= 0x1p-32F &&
           file->gain <= 0x1p32F &&
           (uint64_t)file->first_page + ear_page_count(file->frames) == next_page &&
           heads_ok(bank, file);
}

static bool chunk_ok(const ear_bank *bank, const ear_bank_chunk *chunk) {
    uint64_t media_bytes = bank->header->media_bytes;
    return chunk->bytes > 0 && chunk->bytes <= EAR_MAX_CHUNK_BYTES &&
           chunk->offset_bytes <= media_bytes && chunk->bytes <= media_bytes - chunk->offset_bytes;
}

static bool page_ok(const ear_bank *bank, uint32_t index) {
    return chunk_ok(bank, &bank->pages[index]);
}

static bool setup_ok(const ear_bank *bank, uint32_t index) {
    return chunk_ok(bank, &bank->setups[index]);
}

bool ear_check_media(const ear_bank *bank) {
    return all_ok(bank, COUNT(files), file_ok) && all_ok(bank, COUNT(clips), clip_ok) &&
           all_ok(bank, COUNT(pages), page_ok) && all_ok(bank, COUNT(setups), setup_ok);
}
