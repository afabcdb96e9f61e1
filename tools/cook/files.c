/* Cooks the audio files, and lays out their records and the bank's media. */
#include "cook/cooker.h"
#include "cook/heads.h"

#include "base/hash.h"

#include <string.h>

static media_job job_for(const cook_file *file) {
    static const media_encoding encodings[] = {
        [MODEL_UNSAID] = MEDIA_AS_IT_COMES,
        [MODEL_NO] = MEDIA_PCM,
        [MODEL_YES] = MEDIA_VORBIS,
    };
    return (media_job){
        .path = file->path,
        .encoding = encodings[file->encoding.vorbis],
        .quality = file->encoding.vorbis == MODEL_YES ? (float)file->encoding.quality : 0,
    };
}

void cook_sources(cooker *cook, media_store *store, media_progress progress, void *user) {
    g_autofree media_job *jobs = g_new(media_job, cook->files->len);
    for (uint32_t i = 0; i < cook->files->len; i++) {
        jobs[i] = job_for(cook->files->pdata[i]);
    }
    media_cook(store, jobs, cook->files->len, progress, user);
    for (uint32_t i = 0; i < cook->files->len; i++) {
        cook_file *file = cook->files->pdata[i];
        file->media = jobs[i].result;
        if (file->media->error) {
            diagnose_error(cook->list, file->place, "%s: %s", file->path, file->media->error);
        }
        if (file->media->warning) {
            diagnose_warning(cook->list, file->place, "%s: %s", file->path, file->media->warning);
        }
    }
}

static void add_setup(cooker *cook, GBytes *setup) {
    size_t bytes = 0;
    const void *data = g_bytes_get_data(setup, &bytes);
    ear_bank_chunk chunk = {
        .offset_bytes = cook->tables.media_bytes,
        .checksum = ear_checksum(data, bytes),
        .bytes = (uint32_t)bytes,
    };
    table_add(cook->tables.setups, &chunk);
    g_ptr_array_add(cook->setups, setup);
    cook->tables.media_bytes += bytes;
}

static void lay_out_setups(cooker *cook, ear_bank_file *records) {
    g_autoptr(GHashTable) first_user = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    for (uint32_t i = 0; i < cook->files->len; i++) {
        GBytes *setup = ((const cook_file *)cook->files->pdata[i])->media->setup;
        const ear_bank_file *twin = setup ? g_hash_table_lookup(first_user, setup) : NULL;
        records[i].setup = twin ? twin->setup : EAR_NONE;
        if (setup && !twin) {
            records[i].setup = cook->tables.setups->len;
            add_setup(cook, setup);
            g_hash_table_insert(first_user, setup, &records[i]);
        }
    }
}

static guint hash_content(const void *media) {
    return (guint)((const cooked_media *)media)->content_key[0];
}

static gboolean same_content(const void *a, const void *b) {
    const cooked_media *left = a;
    const cooked_media *right = b;
    return left->data_bytes == right->data_bytes &&
           memcmp(left->content_key, right->content_key, sizeof left->content_key) == 0;
}

static void add_pages(GArray *pages, const cooked_media *media, uint64_t offset_bytes) {
    for (uint32_t i = 0; i < ear_page_count(media->frames); i++) {
        ear_bank_chunk page = media->pages[i];
        page.offset_bytes += offset_bytes;
        table_add(pages, &page);
    }
}

static void lay_out_data(cooker *cook, ear_bank_file *records) {
    g_autoptr(GHashTable) stored = g_hash_table_new_full(hash_content, same_content, NULL, g_free);
    for (uint32_t i = 0; i < cook->files->len; i++) {
        cook_file *file = cook->files->pdata[i];
        uint64_t *offset_bytes = g_hash_table_lookup(stored, file->media);
        if (!offset_bytes) {
            offset_bytes = g_memdup2(&cook->tables.media_bytes, sizeof *offset_bytes);
            g_hash_table_insert(stored, (void *)file->media, offset_bytes);
            g_ptr_array_add(cook->stored_data, file);
            cook->tables.media_bytes += file->media->data_bytes;
        }
        records[i].first_page = cook->tables.pages->len;
        add_pages(cook->tables.pages, file->media, *offset_bytes);
    }
}

static void add_file(bank_tables *tables, cook_file *file) {
    uint32_t first_head = tables->heads->len;
    bool streams = heads_add(file, tables->heads);
    ear_bank_file record = {
        .path = tables_add_text(tables, file->path),
        .flags = streams ? EAR_FILE_STREAMS : 0U,
        .rate_hz = file->media->rate_hz,
        .channels = file->media->channels,
        .frames = file->media->frames,
        .gain = file->media->gain,
        .heads = table_since(tables->heads, first_head),
    };
    table_add(tables->files, &record);
}

void cook_files(cooker *cook) {
    for (uint32_t i = 0; i < cook->files->len; i++) {
        add_file(&cook->tables, cook->files->pdata[i]);
    }
    ear_bank_file *records = (void *)cook->tables.files->data;
    lay_out_setups(cook, records);
    lay_out_data(cook, records);
}
