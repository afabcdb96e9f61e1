#include "source/formats.h"

#include "source/ogg_stream.h"

static bool recognise_ogg(source_format *format, GError **error) {
    static format_reader *const readers[] = {
        [OGG_VORBIS] = read_vorbis, [OGG_OPUS] = read_opus, [OGG_FLAC] = read_flac};
    ogg_survey survey;
    if (!ogg_check(format->content, &survey, error)) {
        return false;
    }
    format->read = readers[survey.codec];
    format->can_pass_through =
        survey.codec == OGG_VORBIS && survey.links == 1 && survey.vorbis_channels <= 2;
    return true;
}

/* Whether the first bytes, after any padding, are the header of a frame of layer II or III. */
static bool starts_as_mp3(file_range file) {
    uint8_t bytes[8192];
    size_t count = range_read(&file, bytes, sizeof bytes);
    size_t at = 0;
    while (at < count && bytes[at] == 0) {
        at++;
    }
    if (at + 2 > count || bytes[at] != 0xFF) {
        return false;
    }
    unsigned sync_and_layer = bytes[at + 1] & 0xE6U;
    return sync_and_layer == 0xE2 || sync_and_layer == 0xE4;
}

static format_reader *reader_by_signature(file_range file) {
    static const struct {
        const char *first;
        const char *at_8;
        format_reader *read;
    } signatures[] = {
        {"RIFF", "WAVE", read_wav}, {"RIFX", "WAVE", read_wav},  {"RF64", "WAVE", read_wav},
        {"BW64", "WAVE", read_wav}, {"FORM", "AIFF", read_aiff}, {"FORM", "AIFC", read_aiff},
        {"fLaC", "", read_flac},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (range_has_at(file, 0, signatures[i].first) &&
            range_has_at(file, 8, signatures[i].at_8)) {
            return signatures[i].read;
        }
    }
    return starts_as_mp3(file) ? read_mp3 : NULL;
}

bool format_recognise(file_range file, source_format *format, GError **error) {
    if (file.bytes == 0) {
        return source_fail(error, "the file is empty");
    }
    file_range content = range_after_tags(file);
    if (content.bytes == 0) {
        return source_fail_truncated(error, "it ends with its tags, before any audio");
    }
    *format = (source_format){.read = reader_by_signature(content), .content = content};
    if (format->read) {
        return true;
    }
    if (range_has_at(content, 0, "OggS")) {
        return recognise_ogg(format, error);
    }
    if (content.bytes < file.bytes) {
        /* Taggers misstate the length of a tag, and recordings of streams begin within a frame. */
        format->read = read_mp3;
        return true;
    }
    if (range_has_at(file, 0, "version https://git-lfs")) {
        return source_fail(error, "it is a Git LFS pointer, not the audio; run `git lfs pull`");
    }
    return source_fail(error, "it is not a WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3 file");
}
