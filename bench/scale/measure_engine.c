#include "measure.h"

#include "bank/layout.h"

#include <earshot/earshot.h>
#include <stdio.h>

/* Each figure is the best of this many tries, which leaves out what other programs take. */
#define TRIES 9
#define LOADS_A_TRY 100

typedef struct counting_reader {
    FILE *file;
    ear_bank_header header;
    uint64_t media_bytes_read;
} counting_reader;

static bool read_counting(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    counting_reader *reader = user;
    uint64_t media_start = reader->header.table_bytes;
    uint64_t end = offset_bytes + bytes;
    bool is_probe = bytes == 1 && end == media_start + reader->header.media_bytes;
    if (end > media_start && !is_probe) {
        reader->media_bytes_read += end - MAX(offset_bytes, media_start);
    }
    return fseeko(reader->file, (off_t)offset_bytes, SEEK_SET) == 0 &&
           fread(into, 1, bytes, reader->file) == bytes;
}

static ear_engine *create(counting_reader *reader, double *best_ms) {
    ear_config config = ear_default_config();
    config.output = EAR_OUTPUT_OFFLINE;
    config.reader = (ear_reader){reader, read_counting};
    ear_engine *engine = NULL;
    *best_ms = G_MAXDOUBLE;
    for (int i = 0; i < TRIES; i++) {
        ear_destroy(engine);
        gint64 start_us = g_get_monotonic_time();
        require(ear_create(&config, &engine));
        double time_ms = elapsed_us(start_us) / 1000;
        *best_ms = MIN(*best_ms, time_ms);
    }
    return engine;
}

/* Returns how many loads were answered. */
static unsigned step(ear_engine *engine) {
    float stereo[2 * EAR_STEP_FRAMES];
    ear_update(engine);
    require(ear_pull(engine, stereo, EAR_STEP_FRAMES));
    unsigned loaded = 0;
    for (ear_notice notice; ear_poll(engine, &notice);) {
        if (notice.type == EAR_NOTICE_REFUSED || notice.type == EAR_NOTICE_ERROR) {
            g_error("a load failed: %s", ear_reason_name(notice.reason));
        }
        loaded += notice.type == EAR_NOTICE_LOADED;
    }
    return loaded;
}

static void await_loaded(ear_engine *engine) {
    for (int steps = 0; step(engine) == 0; steps++) {
        if (steps == 1000) {
            g_error("a load was never answered");
        }
    }
}

/* With no switch, it times the steps alone. */
static double time_loads(ear_engine *engine, const char *subject, const char *value) {
    double best_us = G_MAXDOUBLE;
    for (int i = 0; i < TRIES; i++) {
        gint64 start_us = g_get_monotonic_time();
        for (int load = 0; load < LOADS_A_TRY; load++) {
            if (subject) {
                require(ear_load_value(engine, ear_id_of(subject), ear_id_of(value)));
                await_loaded(engine);
                require(ear_unload_value(engine, ear_id_of(subject), ear_id_of(value)));
            } else {
                step(engine);
            }
            step(engine);
        }
        double time_us = elapsed_us(start_us) / LOADS_A_TRY;
        best_us = MIN(best_us, time_us);
    }
    return best_us;
}

engine_figures measure_engine(const char *bank_path, unsigned areas) {
    counting_reader reader = {.file = fopen(bank_path, "rb")};
    if (!reader.file || fread(&reader.header, sizeof reader.header, 1, reader.file) != 1) {
        g_error("cannot read %s", bank_path);
    }
    engine_figures figures = {.table_kb = reader.header.table_bytes / 1000.0};
    ear_engine *engine = create(&reader, &figures.create_ms);
    step(engine);
    figures.media_bytes_read = (double)reader.media_bytes_read;

    for (unsigned area = 0; area < areas; area++) {
        g_autofree char *group = g_strdup_printf("area%u", area);
        require(ear_load(engine, ear_id_of(group)));
        await_loaded(engine);
    }
    figures.idle_us = time_loads(engine, NULL, NULL);
    figures.few_leaves_us = time_loads(engine, "zone", "zone0");
    figures.many_leaves_us = time_loads(engine, "surface", "grass");
    ear_destroy(engine);
    (void)fclose(reader.file);
    return figures;
}
