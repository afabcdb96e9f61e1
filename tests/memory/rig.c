#include "memory/rig.h"

int rig_set_up(void **state) {
    rig *r = g_new0(rig, 1);
    void *made = NULL;
    int status = game_set_up(&made);
    r->game = made;
    r->box = r->game->box;
    r->game->config.allocator = heap_open(&r->heap);
    /* Small pools, because the heap fills every byte that it hands out. */
    r->game->config.objects = 64;
    *state = r;
    return status;
}

static void stop(rig *r) {
    if (r->disk) {
        disk_allow(r->disk, DISK_UNLIMITED);
    }
    game_stop(r->game);
}

int rig_tear_down(void **state) {
    g_autofree rig *r = *state;
    void *made = r->game;
    stop(r);
    disk_close(r->disk);
    return game_tear_down(&made) == 0 && r->heap.live_bytes == 0 ? 0 : -1;
}

sound rig_files(rig *r, const char *names, size_t bytes) {
    g_auto(GStrv) words = g_strsplit(names, " ", 0);
    sound audio = {0};
    for (char **word = words; *word; word++) {
        g_autofree char *name = g_strconcat(*word, ".wav", NULL);
        audio = sound_save(r->box, name, sound_noise(r->box, bytes / 4, ++r->files_made));
    }
    return audio;
}

void rig_start(rig *r, const char *project) {
    ear_config *config = &r->game->config;
    stop(r);
    assert_int_equal(r->heap.live_bytes, 0);
    if (project) {
        game_build(r->game, project);
        disk_close(g_steal_pointer(&r->disk));
        r->disk = disk_open(config->bank_path);
        config->reader = disk_reader(r->disk);
    }
    disk_forget_reads(r->disk);
    r->budget_bytes = config->memory_bytes != EAR_FROM_PROJECT
                          ? config->memory_bytes
                          : disk_bank(r->disk)->settings->memory_bytes;
    r->peak_media_bytes = 0;
    game_start(r->game);
    heap_mark(&r->heap);
}

void rig_send(rig *r, const char *commands) {
    g_auto(GStrv) lines = g_strsplit(commands, ";", 0);
    for (char **line = lines; *line; line++) {
        if (ear_command(r->game->engine, g_strstrip(*line)) != EAR_OK) {
            char why[256];
            ear_command_error(r->game->engine, why, sizeof why);
            fail_msg("%s: %s", *line, why);
        }
    }
    ear_update(r->game->engine);
}

sound rig_run(rig *r, size_t frames) {
    sound heard = sound_silence(r->box, frames, 2, EAR_CLOCK_HZ);
    for (size_t done = 0; done < frames; done += EAR_STEP_FRAMES) {
        size_t count = MIN(EAR_STEP_FRAMES, frames - done);
        assert_int_equal(ear_pull(r->game->engine, heard.samples + 2 * done, count), EAR_OK);
        game_update(r->game);
        uint64_t media_bytes = rig_stats(r).media_bytes;
        r->peak_media_bytes = MAX(r->peak_media_bytes, media_bytes);
    }
    assert_in_range(r->peak_media_bytes, 0, r->budget_bytes);
    assert_in_range(heap_peak_growth_bytes(&r->heap), 0, r->budget_bytes + RIG_SCRATCH_BYTES);
    return heard;
}

void rig_do(rig *r, const char *commands) {
    rig_send(r, commands);
    rig_run(r, 8 * EAR_STEP_FRAMES);
}

static const char *subject_of(const ear_notice *notice) {
    if (notice->file) {
        return notice->file;
    }
    return notice->what ? notice->what : notice->event;
}

static const char *said_since(rig *r, ear_notice_type type, guint first) {
    GString *text = g_string_new(NULL);
    for (guint i = first; i < r->game->notices->len; i++) {
        const ear_notice *notice = &g_array_index(r->game->notices, ear_notice, i);
        if (notice->type == type) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", subject_of(notice));
            if (notice->reason != EAR_REASON_NONE) {
                g_string_append_printf(text, ":%s", ear_reason_name(notice->reason));
            }
        }
    }
    return sandbox_keep(r->box, g_string_free(text, FALSE));
}

const char *rig_said(rig *r, ear_notice_type type) {
    return said_since(r, type, 0);
}

int64_t rig_frame_of(const rig *r, ear_notice_type type) {
    int64_t frame = -1;
    for (guint i = 0; i < r->game->notices->len; i++) {
        const ear_notice *notice = &g_array_index(r->game->notices, ear_notice, i);
        frame = notice->type == type ? notice->frame : frame;
    }
    return frame;
}

void rig_forget_notices(rig *r) {
    g_array_set_size(r->game->notices, 0);
}

const char *rig_resident(rig *r) {
    guint first = r->game->notices->len;
    rig_send(r, "report");
    rig_run(r, 2 * EAR_STEP_FRAMES);
    return said_since(r, EAR_NOTICE_RESIDENT, first);
}

ear_stats rig_stats(const rig *r) {
    return ear_get_stats(r->game->engine);
}
