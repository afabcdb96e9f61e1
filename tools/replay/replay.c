#include "replay/replay.h"

#include "common/output_file.h"
#include "engine/state.h"
#include "replay/editions.h"
#include "replay/sound_inputs.h"
#include "scene/wav.h"

enum {
    BLOCK_FRAMES = 4096
};

typedef struct replayer {
    const capture_file *capture;
    editions *banks;
    diagnostics *list;
    ear_engine *engine;
    GPtrArray *cue_lists; /* aligned copies, which playback reads until the end */
    guint block;
    size_t offset_bytes;
    int64_t step_frame;
    bool has_failed;
} replayer;

static void fail(replayer *state, const char *why, const char *file) {
    if (!state->has_failed) {
        diagnose_error(state->list, (text_place){state->capture->path, 0, 0}, "at %.3f s: %s%s",
                       (double)state->step_frame / EAR_CLOCK_HZ, why, file);
    }
    state->has_failed = true;
}

/* False at the end of the inputs. */
static bool peek_input(replayer *state, ear_input *input) {
    const GPtrArray *blocks = state->capture->inputs;
    for (; state->block < blocks->len; state->block++, state->offset_bytes = 0) {
        const void *data =
            g_bytes_get_region(blocks->pdata[state->block], 1, state->offset_bytes, sizeof *input);
        if (data) {
            return memcpy(input, data, sizeof *input);
        }
    }
    return false;
}

static void discard(ear_ring *ring) {
    for (ear_echo largest; ear_ring_ready(ring) > 0;) {
        ear_ring_take(ring, &largest);
    }
}

/* Nobody reads what playback tells, but what it agrees to evict is freed. */
static void hear_playback_out(const replayer *state) {
    ear_engine *engine = state->engine;
    ear_playback_send(engine->playback);
    for (ear_want want; ear_ring_ready(&engine->world->exchange.wants) > 0;) {
        ear_ring_take(&engine->world->exchange.wants, &want);
        if (want.verdict == EAR_VERDICT_EVICT) {
            ear_loader_free_now(engine->world->loader, want.index);
        }
        if (ear_ring_ready(&engine->world->exchange.wants) == 0) {
            ear_playback_send(engine->playback); /* what the ring had no room for */
        }
    }
    discard(&engine->mailbox.notices);
    discard(&engine->mailbox.echoes);
    discard(&engine->mailbox.clocks);
    discard(&engine->mailbox.saves);
}

static bool give_cue_list(replayer *state, const ear_command_record *command) {
    GBytes *block = capture_block(state->capture->cue_lists, (uint64_t)command->time_ticks);
    if (!block) {
        return false;
    }
    void *copy = g_memdup2(g_bytes_get_data(block, NULL), g_bytes_get_size(block));
    g_ptr_array_add(state->cue_lists, copy);
    return read_cue_list(copy, g_bytes_get_size(block),
                         &state->engine->mailbox.cue_lists[command->value]);
}

static bool give_command(replayer *state, const ear_command_record *command) {
    ear_mailbox *mailbox = &state->engine->mailbox;
    if (!command_is_sound(&state->engine->bank, mailbox, command) ||
        ear_ring_room(&mailbox->commands) == 0 ||
        (command->type == EAR_RECORD_CUES && !give_cue_list(state, command))) {
        return false;
    }
    ear_ring_write(&mailbox->commands, command);
    ear_ring_publish(&mailbox->commands);
    return true;
}

static bool give_news(replayer *state, const ear_news *news) {
    ear_world *world = state->engine->world;
    bool is_of_unit = news->type != EAR_NEWS_ROOM;
    if ((is_of_unit && news->index >= world->exchange.unit_count) ||
        (unsigned)news->type > EAR_NEWS_ROOM) {
        return false;
    }
    if (is_of_unit && news->type != EAR_NEWS_FAILED &&
        ear_loader_fetch_now(world->loader, news->index) != EAR_REASON_NONE) {
        uint32_t file = world->exchange.unit_files[news->index];
        fail(state, "this is not the audio that the game had: it has changed or lost ",
             ear_bank_text(&world->bank, world->bank.files[file].path));
        return false;
    }
    ear_ring_write(&world->exchange.news, news);
    ear_ring_publish(&world->exchange.news);
    return true;
}

static bool give(replayer *state, const ear_input *input) {
    ear_reader reader;
    switch (input->kind) {
    case EAR_INPUT_COMMAND:
        return give_command(state, &input->command);
    case EAR_INPUT_NEWS:
        return give_news(state, &input->news);
    case EAR_INPUT_BANK:
        return editions_reader(state->banks, input->edition, &reader) &&
               ear_reload_bank(state->engine, &reader) == EAR_OK;
    default:
        return false;
    }
}

static bool advance(const replayer *state) {
    bool has_advanced = ear_playback_advance(state->engine->playback);
    hear_playback_out(state);
    return has_advanced;
}

static void replay_step(void *user, const float *planes[2]) {
    replayer *state = user;
    uint32_t advances = 0;
    for (ear_input input;
         !state->has_failed && peek_input(state, &input) && input.step_frame <= state->step_frame;
         state->offset_bytes += sizeof input) {
        while (advances < input.advances && advance(state)) {
            advances++;
        }
        advances = MAX(advances, input.advances);
        if (!give(state, &input)) {
            fail(state, "the capture holds an input that no game could have given", "");
        }
        ear_playback_receive(state->engine->playback);
        hear_playback_out(state);
    }
    while (advance(state)) {
    }
    ear_playback_finish_step(state->engine->playback, planes);
    state->step_frame += EAR_STEP_FRAMES;
}

static bool start_engine(replayer *state) {
    const ear_capture_setup *setup = &state->capture->setup;
    ear_config config = ear_default_config();
    config.output = EAR_OUTPUT_OFFLINE;
    config.seed = setup->seed;
    config.objects = setup->objects;
    config.commands = setup->commands;
    config.pull_rate_hz = setup->rate_hz;
    ear_result result = editions_reader(state->banks, 0, &config.reader)
                            ? ear_engine_create(&config, EAR_ENGINE_REPLAY, &state->engine)
                            : EAR_ERROR_DAMAGED;
    if (result != EAR_OK) {
        fail(state, "the game's engine cannot be made again: ", ear_result_text(result));
    } else if (setup->plugin_count > 0) {
        diagnose_warning(state->list, (text_place){state->capture->path, 0, 0},
                         "the game had effects or sources of its own, which the replay is without");
    }
    return result == EAR_OK;
}

static void render(replayer *state, FILE *to, int64_t frames) {
    float block[BLOCK_FRAMES * 2];
    int64_t delay_frames = ear_pull_delay_frames(state->engine);
    for (int64_t done = -delay_frames; done < frames && !state->has_failed;) {
        int64_t count = ear_min(BLOCK_FRAMES, (done < 0 ? 0 : frames) - done);
        ear_output_pull(state->engine->output, replay_step, state, block, (size_t)count);
        wav_append(to, block, done < 0 ? 0 : (size_t)count);
        done += count;
    }
}

bool replay_to_file(const capture_file *capture, const audio_bank *audio, const char *wav_path,
                    diagnostics *list) {
    g_autoptr(editions) banks = editions_new(capture, audio);
    g_autoptr(GPtrArray) cue_lists = g_ptr_array_new_with_free_func(g_free);
    replayer state = {.capture = capture, .banks = banks, .list = list, .cue_lists = cue_lists};
    if (!start_engine(&state)) {
        return false;
    }
    /* The last frames that the game mixed were still in the limiter when it stopped. */
    double mixed_frames = (double)capture->frames * capture->setup.rate_hz / EAR_CLOCK_HZ;
    int64_t frames =
        (int64_t)ear_clamp(mixed_frames - ear_pull_delay_frames(state.engine), 0, 0x1p60);
    g_autoptr(output_file) wav = NULL;
    if (frames > WAV_MAX_FRAMES) {
        diagnose_warning(list, (text_place){wav_path, 0, 0},
                         "a WAV file holds only the first %d minutes",
                         (int)(WAV_MAX_FRAMES / capture->setup.rate_hz / 60));
        frames = WAV_MAX_FRAMES;
    }
    wav = output_file_open(wav_path, list);
    if (wav) {
        wav_begin(output_file_stream(wav));
        render(&state, output_file_stream(wav), frames);
    }
    ear_destroy(state.engine);
    if (wav && !state.has_failed &&
        !wav_finish(output_file_stream(wav), frames, capture->setup.rate_hz)) {
        fail(&state, "cannot write ", wav_path);
    }
    return wav && !state.has_failed && output_file_commit(&wav, 1, list);
}
