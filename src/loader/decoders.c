#include "loader/decoders.h"

/* NULL for PCM. */
static ear_decoder_state *state_for(const ear_loader *loader, uint32_t unit) {
    uint32_t setup = loader->bank->files[loader->exchange->unit_files[unit]].setup;
    return setup != EAR_NONE ? &loader->decoders[setup] : NULL;
}

static uint64_t counted_bytes(const ear_decoder_state *state) {
    return state->jobs + state->streams > 0 ? EAR_DECODER_BYTES : 0;
}

static uint64_t passing_bytes(const ear_decoder_state *state) {
    return state->streams == 0 ? counted_bytes(state) : 0;
}

static void set_users(ear_loader *loader, ear_decoder_state *state, uint32_t jobs,
                      uint32_t streams) {
    loader->used_bytes -= counted_bytes(state);
    loader->passing_decoder_bytes -= passing_bytes(state);
    state->jobs = jobs;
    state->streams = streams;
    loader->used_bytes += counted_bytes(state);
    loader->passing_decoder_bytes += passing_bytes(state);
    if (counted_bytes(state) == 0) {
        ear_decoder_close(state->decoder, &loader->allocator);
        state->decoder = NULL;
        loader->has_more_room = true;
    }
}

uint64_t ear_decoders_cost_bytes(const ear_loader *loader, uint32_t unit) {
    const ear_decoder_state *state = state_for(loader, unit);
    return state ? EAR_DECODER_BYTES - counted_bytes(state) : 0;
}

void ear_decoders_begin_job(ear_loader *loader, uint32_t unit) {
    ear_decoder_state *state = state_for(loader, unit);
    ear_file_state *file = &loader->files[loader->exchange->unit_files[unit]];
    if (state) {
        bool begins_stream = ear_unit_is_page(loader->exchange, unit) && !file->holds_decoder;
        file->holds_decoder = file->holds_decoder || begins_stream;
        set_users(loader, state, state->jobs + 1, state->streams + begins_stream);
    }
}

void ear_decoders_end_job(ear_loader *loader, uint32_t unit) {
    ear_decoder_state *state = state_for(loader, unit);
    if (state) {
        set_users(loader, state, state->jobs - 1, state->streams);
    }
}

void ear_decoders_end_stream(ear_loader *loader, uint32_t file) {
    if (loader->files[file].holds_decoder) {
        ear_decoder_state *state = state_for(loader, file);
        loader->files[file].holds_decoder = false;
        set_users(loader, state, state->jobs, state->streams - 1);
    }
}
