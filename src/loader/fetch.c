#include "loader/fetch.h"

#include "base/hash.h"
#include "loader/units.h"

static ear_reason read_chunk(ear_loader *loader, const ear_bank_chunk *chunk) {
    if (chunk->bytes > loader->chunk_capacity_bytes) {
        ear_free(&loader->allocator, loader->chunk);
        loader->chunk = ear_allocate(&loader->allocator, chunk->bytes, 1);
        loader->chunk_capacity_bytes = loader->chunk ? chunk->bytes : 0;
    }
    uint64_t offset_bytes = loader->bank->header->table_bytes + chunk->offset_bytes;
    if (!loader->chunk ||
        !loader->reader.read(loader->reader.user, offset_bytes, loader->chunk, chunk->bytes)) {
        return EAR_REASON_UNREADABLE;
    }
    bool is_whole = ear_checksum(loader->chunk, chunk->bytes) == chunk->checksum;
    return is_whole ? EAR_REASON_NONE : EAR_REASON_DAMAGED;
}

static ear_reason open_decoder(ear_loader *loader, uint32_t setup) {
    ear_decoder **decoder = &loader->decoders[setup].decoder;
    if (*decoder) {
        return EAR_REASON_NONE;
    }
    const ear_bank_chunk *chunk = &loader->bank->setups[setup];
    ear_reason failure = read_chunk(loader, chunk);
    if (failure != EAR_REASON_NONE) {
        return failure;
    }
    *decoder = ear_decoder_open(&loader->allocator, loader->chunk, chunk->bytes);
    return *decoder ? EAR_REASON_NONE : EAR_REASON_DAMAGED;
}

ear_reason ear_fetch_page(ear_loader *loader, uint32_t unit) {
    const ear_bank_file *file = ear_unit_file(loader, unit);
    uint32_t *loaded_frames = &loader->units[unit].loaded_frames;
    ear_stretch stretch = ear_unit_stretch(loader, unit, *loaded_frames);
    uint32_t offset = *loaded_frames - (uint32_t)(stretch.offset_samples / file->channels);
    uint32_t frames = (uint32_t)ear_min(EAR_PAGE_FRAMES, stretch.frames - offset);
    const ear_bank_chunk *chunk =
        &loader->bank->pages[file->first_page + (stretch.first_frame + offset) / EAR_PAGE_FRAMES];

    bool is_pcm = file->setup == EAR_NONE;
    ear_reason failure = is_pcm ? EAR_REASON_NONE : open_decoder(loader, file->setup);
    if (failure == EAR_REASON_NONE) {
        failure = read_chunk(loader, chunk);
    }
    if (failure != EAR_REASON_NONE) {
        return failure;
    }
    int16_t *first = loader->exchange->samples[unit] + stretch.offset_samples + offset;
    int16_t *const planes[2] = {first, file->channels == 2 ? first + stretch.frames : NULL};
    ear_decoder *decoder = is_pcm ? NULL : loader->decoders[file->setup].decoder;
    *loaded_frames += frames;
    return ear_decode_page(decoder, file, chunk, loader->chunk, planes, frames)
               ? EAR_REASON_NONE
               : EAR_REASON_DAMAGED;
}
