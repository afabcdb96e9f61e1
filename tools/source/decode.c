#include "source/decode.h"

#include "source/fingerprint.h"
#include "source/formats.h"

#include <sys/stat.h>
#include <unistd.h>

static bool decode_open_file(int descriptor, audio_sink *sink, GError **error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return source_fail(error, "cannot tell its size");
    }
    source_format format;
    source_notes notes = {0};
    return format_recognise((file_range){.fd = descriptor, .bytes = (uint64_t)status.st_size},
                            &format, error) &&
           format.read(format.content, sink, &notes, error) && audio_sink_finish(sink, error) &&
           (sink->frames > 0 || source_fail(error, "it has no audio: its length is 0 frames"));
}

bool source_decode(const char *path, audio_sink *sink, GError **error) {
    int descriptor = source_open(path, error);
    if (descriptor < 0) {
        return false;
    }
    bool is_decoded = decode_open_file(descriptor, sink, error);
    close(descriptor);
    return is_decoded;
}
