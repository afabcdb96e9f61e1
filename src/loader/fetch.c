#include "loader/fetch.h"

#include "base/hash.h"
#include "loader/units.h"

static ear_reason read_chunk(ear_loader *loader, const ear_bank_chunk *chunk) {
    if (chunk->bytes > loader->chunk_capacity_bytes) {
        ear_free(&loader->allocator, loader->chunk);
        loader->chunk = ear_allocate(&loader->allocator, chunk->bytes, 1);
        loader->chunk_capacity_bytes = loader->chunk ? chunk->bytes : 0;
    }
    if (!loader->chunk) {
        return EAR_REASON_BUDGET;
    }
    uint64_t offset_bytes = ear_chunk_offset_bytes(loader, chunk);
    if (!loader->reader.read(loader->reader.user, offset_bytes, loader->chunk, chunk->bytes)) {
        return EAR_REASON_UNREADABLE;
    }
    bool is_whole = ear_checksum(loader->chunk, chunk->bytes) == chunk->checksum;
    if (!is_whole && loader->remote) {
        loader->remote->reject(loader->remote->user, offset_bytes);
    }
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
    *decoder = ear_decoder_open(&loader->allocator, loader->chunk, chunk->bytes, &failure);
    return failure;
}

ear_page_place ear_place_of_page(const ear_loader *loader, uint32_t unit, uint32_t frame) {
    const ear_bank_file *file = ear_unit_file(loader, unit);
    ear_stretch stretch = ear_unit_stretch(loader, unit, frame);
    uint32_t offset = frame - (uint32_t)(stretch.offset_samples / file->channels);
    uint32_t page = file->first_page + (stretch.first_frame + offset) / EAR_PAGE_FRAMES;
    size_t first = stretch.offset_samples + offset;
    return (ear_page_place){.chunk = &loader->bank->pages[page],
                            .frames = (uint32_t)ear_min(EAR_PAGE_FRAMES, stretch.frames - offset),
                            .offsets_samples = {first, first + stretch.frames}};
}

static void hand_over(ear_loader *loader, uint32_t unit, const ear_page_place *place) {
    ear_remote *remote = loader->remote;
    for (uint32_t channel = 0; channel < ear_unit_file(loader, unit)->channels; channel++) {
        ear_sample_run run = {.unit_bytes = ear_unit_bytes(loader, unit),
                              .offset_samples = place->offsets_samples[channel],
                              .unit = unit,
                              .count = place->frames};
        remote->put(remote->user, &run, remote->page[channel]);
    }
}

static bool decode(ear_loader *loader, uint32_t unit, const ear_page_place *place) {
    const ear_bank_file *file = ear_unit_file(loader, unit);
    int16_t *planes[2] = {NULL, NULL};
    for (size_t channel = 0; channel < 2 && channel < file->channels; channel++) {
        planes[channel] = loader->remote
                              ? loader->remote->page[channel]
                              : loader->exchange->samples[unit] + place->offsets_samples[channel];
    }
    ear_decoder *decoder = file->setup == EAR_NONE ? NULL : loader->decoders[file->setup].decoder;
    return ear_decode_page(decoder, file, place->chunk, loader->chunk, planes, place->frames);
}

ear_reason ear_fetch_page(ear_loader *loader, uint32_t unit) {
    uint32_t setup = ear_unit_file(loader, unit)->setup;
    ear_page_place place = ear_place_of_page(loader, unit, loader->units[unit].loaded_frames);
    ear_reason failure = setup == EAR_NONE ? EAR_REASON_NONE : open_decoder(loader, setup);
    if (failure == EAR_REASON_NONE) {
        failure = read_chunk(loader, place.chunk);
    }
    if (failure != EAR_REASON_NONE) {
        return failure;
    }
    if (!decode(loader, unit, &place)) {
        return EAR_REASON_DAMAGED;
    }
    loader->units[unit].loaded_frames += place.frames;
    if (loader->remote) {
        hand_over(loader, unit, &place);
    }
    return EAR_REASON_NONE;
}
