#include "source/vorbis.h"

#include "source/ogg_stream.h"

enum {
    IDENTIFICATION_HEADER,
    COMMENT_HEADER,
    CODEBOOK_HEADER,
    HEADER_COUNT
};

enum {
    MAX_PAGE_PACKETS = 255
};

typedef struct vorbis_link {
    bool is_open;
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comment;
    GBytes *headers[HEADER_COUNT];
    int header_count;
    long last_block_frames; /* 0 before the first packet */
    bool has_position;
    int64_t position; /* the granule position that the next frame has */
} vorbis_link;

typedef struct vorbis_reading {
    const vorbis_taker *taker;
    source_notes *notes; /* NULL after the first link, whose tags speak for the file */
    vorbis_link link;
} vorbis_reading;

static void open_link(vorbis_link *link, int serial) {
    *link = (vorbis_link){.is_open = true};
    ogg_stream_init(&link->stream, serial);
    vorbis_info_init(&link->info);
    vorbis_comment_init(&link->comment);
}

static void close_link(vorbis_reading *reading) {
    vorbis_link *link = &reading->link;
    if (!link->is_open) {
        return;
    }
    if (link->header_count == HEADER_COUNT) {
        reading->taker->end(reading->taker->user);
    }
    for (int i = 0; i < link->header_count; i++) {
        g_bytes_unref(link->headers[i]);
    }
    vorbis_comment_clear(&link->comment);
    vorbis_info_clear(&link->info);
    ogg_stream_clear(&link->stream);
    link->is_open = false;
}

static bool take_header(vorbis_reading *reading, ogg_packet *packet, GError **error) {
    vorbis_link *link = &reading->link;
    if (vorbis_synthesis_headerin(&link->info, &link->comment, packet) != 0) {
        return source_fail_damaged(error, "its Vorbis headers are not valid");
    }
    link->headers[link->header_count++] = g_bytes_new(packet->packet, (size_t)packet->bytes);
    if (link->header_count < HEADER_COUNT) {
        return true;
    }
    for (int i = 0; reading->notes && i < link->comment.comments; i++) {
        notes_read_comment(reading->notes, link->comment.user_comments[i],
                           (size_t)link->comment.comment_lengths[i]);
    }
    reading->notes = NULL;
    vorbis_headers headers = {&link->info, link->headers[IDENTIFICATION_HEADER],
                              link->headers[CODEBOOK_HEADER]};
    return reading->taker->begin(reading->taker->user, &headers, error);
}

/* The audio packets that end on one page, none yet trimmed. */
typedef struct page_packets {
    vorbis_packet packets[MAX_PAGE_PACKETS];
    size_t count;
    int64_t frames;
} page_packets;

/* A packet yields the frames from the middle of the block before it to the middle of its own. */
static void add_packet(vorbis_link *link, ogg_packet *packet, page_packets *page) {
    long block_frames = vorbis_packet_blocksize(&link->info, packet);
    if (block_frames <= 0) {
        return; /* it is empty or no audio, and decoders step over it */
    }
    long frames = link->last_block_frames > 0 ? (link->last_block_frames + block_frames) / 4 : 0;
    link->last_block_frames = block_frames;
    page->packets[page->count++] = (vorbis_packet){
        .data = packet->packet, .bytes = (size_t)packet->bytes, .keep_frames = (uint32_t)frames};
    page->frames += frames;
}

/* A page's granule position is that of its last frame. Frames that fall before 0 are dropped, and
 * so are those of the last page that fall after its position. */
static bool trim_and_pass(vorbis_reading *reading, page_packets *page, int64_t granule,
                          bool is_last, GError **error) {
    vorbis_link *link = &reading->link;
    bool has_granule = granule != -1 && granule > INT64_MIN / 2 && granule < INT64_MAX / 2;
    if (has_granule && !link->has_position && page->frames > 0) {
        link->position = is_last ? 0 : granule - page->frames;
        link->has_position = true;
    }
    int64_t end = is_last && has_granule && granule >= link->position ? granule : INT64_MAX / 2;
    for (size_t i = 0; i < page->count; i++) {
        vorbis_packet *packet = &page->packets[i];
        int64_t frames = packet->keep_frames;
        int64_t first = CLAMP(-link->position, 0, frames);
        packet->skip_frames = (uint32_t)first;
        packet->keep_frames = (uint32_t)(CLAMP(end - link->position, first, frames) - first);
        link->position += frames;
        if (!reading->taker->take(reading->taker->user, packet, error)) {
            return false;
        }
    }
    return true;
}

static bool take_page(void *user, ogg_page *page, GError **error) {
    vorbis_reading *reading = user;
    vorbis_link *link = &reading->link;
    if (ogg_page_bos(page)) {
        close_link(reading);
        open_link(link, ogg_page_serialno(page));
    }
    page_packets audio = {0};
    ogg_packet packet;
    int status = ogg_stream_pagein(&link->stream, page);
    while (status >= 0 && (status = ogg_stream_packetout(&link->stream, &packet)) > 0) {
        if (link->header_count == HEADER_COUNT) {
            add_packet(link, &packet, &audio);
        } else if (!take_header(reading, &packet, error)) {
            return false;
        }
    }
    if (status < 0) {
        return source_fail_damaged(error, "its Ogg pages do not join up");
    }
    return trim_and_pass(reading, &audio, ogg_page_granulepos(page), ogg_page_eos(page), error);
}

bool vorbis_read_packets(file_range file, const vorbis_taker *taker, source_notes *notes,
                         GError **error) {
    vorbis_reading reading = {.taker = taker, .notes = notes};
    bool ok = ogg_read_pages(file, take_page, &reading, error);
    close_link(&reading);
    return ok;
}
