#include "source/vorbis_pager.h"

enum {
    IDENTIFICATION_BYTES = 30,
    BITRATES_OFFSET = 16,
    BITRATES_BYTES = 12
};

struct vorbis_pager {
    entry_writer *entry;
    const vorbis_taker *next;
    GByteArray *last_packet; /* a restarted decoder needs it before it can yield the next one */
    GByteArray *page;
    uint32_t skip_frames;
    uint32_t page_frames;
};

vorbis_pager *vorbis_pager_new(entry_writer *entry, const vorbis_taker *next) {
    vorbis_pager *pager = g_new(vorbis_pager, 1);
    *pager = (vorbis_pager){entry, next, g_byte_array_new(), g_byte_array_new(), 0, 0};
    return pager;
}

void vorbis_pager_free(vorbis_pager *pager) {
    g_byte_array_unref(pager->last_packet);
    g_byte_array_unref(pager->page);
    g_free(pager);
}

static void append_packet(GByteArray *to, const void *data, size_t bytes) {
    uint32_t length = (uint32_t)bytes;
    g_byte_array_append(to, (const uint8_t *)&length, sizeof length);
    g_byte_array_append(to, data, length);
}

/* Tags and bitrate hints do not change the sound. Without them, more files share a decoder. */
static GBytes *make_setup(const vorbis_headers *headers) {
    static const uint8_t no_comments[] = {3, 'v', 'o', 'r', 'b', 'i', 's', 0,
                                          0, 0,   0,   0,   0,   0,   0,   1};
    uint8_t identification[IDENTIFICATION_BYTES];
    memcpy(identification, g_bytes_get_data(headers->identification, NULL), sizeof identification);
    memset(identification + BITRATES_OFFSET, 0, BITRATES_BYTES);
    GByteArray *setup = g_byte_array_new();
    append_packet(setup, identification, sizeof identification);
    append_packet(setup, no_comments, sizeof no_comments);
    append_packet(setup, g_bytes_get_data(headers->codebooks, NULL),
                  g_bytes_get_size(headers->codebooks));
    return g_byte_array_free_to_bytes(setup);
}

static bool begin(void *user, const vorbis_headers *headers, GError **error) {
    vorbis_pager *pager = user;
    g_autoptr(GBytes) setup = make_setup(headers);
    return pager->next->begin(pager->next->user, headers, error) &&
           entry_writer_set_setup(pager->entry, setup, error);
}

static void start_page(vorbis_pager *pager, const vorbis_packet *packet, uint32_t frames) {
    g_byte_array_set_size(pager->page, 0);
    append_packet(pager->page, pager->last_packet->data, pager->last_packet->len);
    append_packet(pager->page, packet->data, packet->bytes);
    pager->skip_frames = packet->skip_frames + packet->keep_frames - frames;
    pager->page_frames = frames;
}

static bool write_page(const vorbis_pager *pager, GError **error) {
    return entry_writer_add_page(pager->entry, pager->page->data, pager->page->len,
                                 pager->skip_frames, error);
}

/* A packet yields at most 4,096 frames, so it never completes more than one page. */
static bool take(void *user, const vorbis_packet *packet, GError **error) {
    vorbis_pager *pager = user;
    if (pager->page_frames == 0) {
        start_page(pager, packet, packet->keep_frames);
    } else if (packet->keep_frames > 0) {
        append_packet(pager->page, packet->data, packet->bytes);
        pager->page_frames += packet->keep_frames;
    }
    if (pager->page_frames >= EAR_PAGE_FRAMES) {
        if (!write_page(pager, error)) {
            return false;
        }
        start_page(pager, packet, pager->page_frames - EAR_PAGE_FRAMES);
    }
    g_byte_array_set_size(pager->last_packet, 0);
    g_byte_array_append(pager->last_packet, packet->data, (guint)packet->bytes);
    return pager->next->take(pager->next->user, packet, error);
}

static void end(void *user) {
    const vorbis_taker *next = ((vorbis_pager *)user)->next;
    next->end(next->user);
}

vorbis_taker vorbis_pager_taker(vorbis_pager *pager) {
    return (vorbis_taker){begin, take, end, pager};
}

bool vorbis_pager_finish(vorbis_pager *pager, GError **error) {
    return pager->page_frames == 0 || write_page(pager, error);
}
