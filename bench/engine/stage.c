#include "stage.h"

enum {
    CLIP_HZ = 44100,
    CLIP_FRAMES = 2 * CLIP_HZ,
    MOST_FRAMES = 1024
};

static void write_clips(const char *folder) {
    g_autofree int16_t *samples = g_new(int16_t, CLIP_FRAMES);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int clip = 0; clip < STAGE_CLIPS; clip++) {
        for (size_t i = 0; i < CLIP_FRAMES; i++) {
            samples[i] = (int16_t)g_rand_int_range(random, -300, 300);
        }
        g_autofree char *name = g_strdup_printf("clip%d.wav", clip);
        write_mono_wav(folder, name, samples, CLIP_FRAMES, CLIP_HZ);
    }
}

static void *allocate_counted(void *user, size_t bytes) {
    g_atomic_pointer_add((size_t *)user, (gssize)bytes);
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

stage *stage_open(const char *yaml, uint32_t objects) {
    stage *scene = g_new0(stage, 1);
    scene->folder = make_scratch_folder();
    write_clips(scene->folder);
    scene->bank_path = cook_bank(scene->folder, yaml);

    ear_config config = ear_default_config();
    config.bank_path = scene->bank_path;
    config.output = EAR_OUTPUT_PULL;
    config.objects = MAX(objects, config.objects);
    config.allocator = (ear_allocator){&scene->counted_bytes, allocate_counted, release};
    require(ear_create(&config, &scene->engine));
    scene->allocated_bytes = (size_t)g_atomic_pointer_get(&scene->counted_bytes);
    load_and_wait(scene->engine, ear_id_of("all"));
    return scene;
}

void stage_close(stage *scene) {
    ear_destroy(scene->engine);
    remove_tree(scene->folder);
    g_free(scene->bank_path);
    g_free(scene->folder);
    g_free(scene);
}

void stage_run(const stage *scene, size_t frames) {
    float stereo[2 * MOST_FRAMES];
    ear_update(scene->engine);
    require(ear_pull(scene->engine, stereo, MIN(frames, MOST_FRAMES)));
    for (ear_notice notice; ear_poll(scene->engine, &notice);) {
        if (notice.type == EAR_NOTICE_REFUSED) {
            g_error("a play was refused: %s", ear_reason_name(notice.reason));
        }
    }
}
