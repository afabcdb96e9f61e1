#include "fuzz/target.h"

#include "common/order.h"

const fuzz_target *const FUZZ_TARGETS[] = {
    &PROJECT_TARGET,  &TIMELINE_TARGET, &SCENE_TARGET, &COMMAND_TARGET, &BANK_TARGET,
    &SAVE_TARGET,     &CAPTURE_TARGET,  &LINK_TARGET,  &AUDIO_TARGET,   &CHART_TARGET,
    &ANGELICA_TARGET, &ARCHIVE_TARGET,  &WWISE_TARGET, &EDITOR_TARGET,  NULL,
};

GPtrArray *fuzz_seeds(const fuzz_target *target, fuzz_rig *rig) {
    g_autofree char *folder = g_build_filename(CORPUS_FOLDER, target->name, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, by_text);
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < paths->len; i++) {
        char *bytes = NULL;
        size_t length = 0;
        assert_true(g_file_get_contents(paths->pdata[i], &bytes, &length, NULL));
        g_ptr_array_add(seeds, g_bytes_new_take(bytes, length));
    }
    if (target->make_seeds) {
        target->make_seeds(rig, seeds);
    }
    return seeds;
}

/* Zeros are passed over, for UTF-16. */
static size_t count_steps_up(const uint8_t *bytes, size_t length) {
    size_t steps = 0;
    size_t dots = 0;
    for (size_t i = 0; i < length; i++) {
        steps += dots >= 2 && (bytes[i] == '/' || bytes[i] == '\\');
        dots = bytes[i] == '.' || bytes[i] == 0 ? dots + (bytes[i] == '.') : 0;
    }
    return steps;
}

bool fuzz_run(const fuzz_target *target, fuzz_rig *rig, const void *bytes, size_t length) {
    if (count_steps_up(bytes, length) > RIG_SPARE_LEVELS) {
        return false;
    }
    guint kept = rig->box->owned->len;
    blob copy = blob_append(rig->box, (blob){(uint8_t *)bytes, length}, "", 1);
    bool is_accepted = target->run(rig, (blob){copy.data, length});
    g_ptr_array_set_size(rig->box->owned, (gint)kept);
    return is_accepted;
}
