#include "stage.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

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

/* Each block has pages of its own, so that the system can say which of them it has had to give. */
static void *allocate_pages(void *user, size_t bytes) {
    stage *scene = user;
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    g_mutex_lock(&scene->blocks_mutex);
    g_hash_table_insert(scene->blocks, block, GSIZE_TO_POINTER(bytes));
    g_mutex_unlock(&scene->blocks_mutex);
    return block != MAP_FAILED ? block : NULL;
}

static void release(void *user, void *block) {
    stage *scene = user;
    g_mutex_lock(&scene->blocks_mutex);
    munmap(block, GPOINTER_TO_SIZE(g_hash_table_lookup(scene->blocks, block)));
    g_hash_table_remove(scene->blocks, block);
    g_mutex_unlock(&scene->blocks_mutex);
}

static size_t resident_bytes_of(void *block, size_t bytes) {
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    g_autofree unsigned char *pages = g_malloc0(bytes / page_bytes + 1);
    if (mincore(block, bytes, pages) != 0) {
        g_error("cannot tell what is resident: %s", g_strerror(errno));
    }
    size_t resident_bytes = 0;
    for (size_t first = 0; first < bytes; first += page_bytes) {
        resident_bytes += pages[first / page_bytes] & 1 ? MIN(bytes - first, page_bytes) : 0;
    }
    return resident_bytes;
}

stage_memory stage_measure_memory(stage *scene) {
    size_t media_bytes = (size_t)ear_get_stats(scene->engine).media_bytes;
    stage_memory memory = {0};
    g_mutex_lock(&scene->blocks_mutex);
    GHashTableIter each;
    g_hash_table_iter_init(&each, scene->blocks);
    for (void *block = NULL, *size = NULL; g_hash_table_iter_next(&each, &block, &size);) {
        memory.allocated_bytes += GPOINTER_TO_SIZE(size);
        memory.resident_bytes += resident_bytes_of(block, GPOINTER_TO_SIZE(size));
    }
    g_mutex_unlock(&scene->blocks_mutex);
    return (stage_memory){memory.allocated_bytes - media_bytes,
                          memory.resident_bytes - media_bytes};
}

stage *stage_open(const char *yaml, uint32_t objects) {
    stage *scene = g_new0(stage, 1);
    scene->folder = make_memory_folder();
    write_clips(scene->folder);
    scene->bank_path = cook_bank(scene->folder, yaml);

    ear_config config = ear_default_config();
    config.bank_path = scene->bank_path;
    config.output = EAR_OUTPUT_PULL;
    config.objects = MAX(objects, config.objects);
    scene->blocks = g_hash_table_new(NULL, NULL);
    config.allocator = (ear_allocator){scene, allocate_pages, release};
    require(ear_create(&config, &scene->engine));
    load_and_wait(scene->engine, ear_id_of("all"));
    return scene;
}

void stage_close(stage *scene) {
    ear_destroy(scene->engine);
    g_hash_table_unref(scene->blocks);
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
