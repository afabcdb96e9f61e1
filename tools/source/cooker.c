#include "source/cooker.h"

#include "source/formats.h"
#include "source/vorbis_decoder.h"
#include "source/vorbis_encoder.h"
#include "source/vorbis_pager.h"

#include <FLAC/format.h>
#include <mpg123.h>
#include <opus.h>
#include <sndfile.h>

/* Raise this with any change to what is cooked, or to the layout of the cache. */
#define COOKER_REVISION 1

typedef struct cooking {
    source_format format;
    entry_writer *entry;
    source_notes notes;
    cooked_media facts;
} cooking;

uint64_t cooker_version(void) {
    g_autofree char *text =
        g_strdup_printf("%d %d %u %s %s %s %s %d", COOKER_REVISION, EAR_BANK_VERSION,
                        EAR_PAGE_FRAMES, sf_version_string(), FLAC__VERSION_STRING,
                        vorbis_version_string(), opus_get_version_string(), MPG123_API_VERSION);
    return XXH3_64bits(text, strlen(text));
}

static bool read_source(cooking *job, audio_sink *sink, GError **error) {
    job->notes = (source_notes){0};
    return job->format.read(job->format.content, sink, &job->notes, error) &&
           audio_sink_finish(sink, error);
}

/* `heard` has had what the game will play. */
static void note_facts(cooking *job, const audio_sink *heard) {
    job->facts = (cooked_media){.rate_hz = heard->page.rate_hz,
                                .channels = heard->page.channels,
                                .frames = (uint32_t)heard->frames,
                                .gain = level_gain(&heard->level)};
}

static bool write_pcm_page(void *user, const audio_page *page, GError **error) {
    cooking *job = user;
    int16_t samples[2 * EAR_PAGE_FRAMES];
    size_t frames = page->frames;
    for (size_t channel = 0; channel < page->channels; channel++) {
        level_round(samples + channel * frames, page->planes[channel], frames, job->facts.gain);
    }
    return entry_writer_add_page(job->entry, samples, page->channels * frames * sizeof *samples, 0,
                                 error);
}

static bool write_pcm(cooking *job, float gain, GError **error) {
    g_autofree audio_sink *sink = audio_sink_new(write_pcm_page, job);
    job->facts.gain = gain;
    entry_writer_rewind(job->entry);
    if (!read_source(job, sink, error)) {
        return false;
    }
    note_facts(job, sink);
    return true;
}

/* The gain is known only at the end. Reading twice when it is not 1 keeps memory small. */
static bool cook_pcm(cooking *job, GError **error) {
    return write_pcm(job, 1, error) &&
           (job->facts.gain == 1 || write_pcm(job, job->facts.gain, error));
}

static bool encode(cooking *job, float quality, const vorbis_taker *taker, GError **error) {
    g_autoptr(vorbis_encoder) encoder = vorbis_encoder_new(quality, taker);
    g_autofree audio_sink *sink = audio_sink_new(vorbis_encoder_take, encoder);
    return read_source(job, sink, error) && vorbis_encoder_finish(encoder, error);
}

static bool ignore_page(void *user, const audio_page *page, GError **error) {
    (void)user;
    (void)page;
    (void)error;
    return true;
}

/* Vorbis overshoots its source, so the gain comes from decoding the very packets that are kept. */
static bool cook_vorbis(cooking *job, float quality, GError **error) {
    g_autofree audio_sink *heard = audio_sink_new(ignore_page, NULL);
    vorbis_decoder decoder = {.sink = heard};
    vorbis_taker to_decoder = vorbis_decoder_taker(&decoder);
    g_autoptr(vorbis_pager) pager = vorbis_pager_new(job->entry, &to_decoder);
    vorbis_taker to_pager = vorbis_pager_taker(pager);
    bool ok = job->format.can_pass_through
                  ? vorbis_read_packets(job->format.content, &to_pager, &job->notes, error)
                  : encode(job, quality, &to_pager, error);
    if (!ok || !vorbis_pager_finish(pager, error) || !audio_sink_finish(heard, error)) {
        return false;
    }
    note_facts(job, heard);
    return true;
}

bool cooker_cook(file_range source, cook_options options, cache_key key, int entry_fd,
                 GError **error) {
    g_autoptr(entry_writer) entry = entry_writer_new(entry_fd);
    cooking job = {.entry = entry};
    if (!format_recognise(source, &job.format, error)) {
        return false;
    }
    bool is_vorbis = options.encoding == MEDIA_VORBIS ||
                     (options.encoding == MEDIA_AS_IT_COMES && job.format.can_pass_through);
    if (!(is_vorbis ? cook_vorbis(&job, options.quality, error) : cook_pcm(&job, error))) {
        return false;
    }
    if (job.facts.frames == 0) {
        return source_fail(error, "it has no audio: its length is 0 frames");
    }
    notes_settle_loop(&job.notes, job.facts.frames, &job.facts.loop_start, &job.facts.loop_end);
    job.facts.warning = job.notes.warning;
    return entry_writer_finish(entry, key, &job.facts, error);
}
