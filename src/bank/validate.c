#include "bank/validate.h"

#include "base/memory.h"

#define COUNT(table) (bank->header->table.count)

typedef bool (*record_check)(const ear_bank *bank, uint32_t index);

static bool within(ear_span span, uint32_t count) {
    return span.first <= count && span.count <= count - span.first;
}

static bool optional(uint32_t index, uint32_t count) {
    return index == EAR_NONE || index < count;
}

static bool indices_below(const ear_bank *bank, ear_span span, uint32_t count) {
    if (!within(span, COUNT(indices))) {
        return false;
    }
    for (uint32_t i = 0; i < span.count; i++) {
        if (bank->indices[span.first + i] >= count) {
            return false;
        }
    }
    return true;
}

/* Written so that NaN fails. */
static bool range_ok(ear_range range, double low, double high) {
    return range.low >= low && range.high >= range.low && range.high <= high;
}

static bool gain_ok(ear_range db) {
    return range_ok(db, EAR_OFF_DB, EAR_MAX_GAIN_DB);
}

static bool time_ok(ear_ticks ticks) {
    return ticks >= 0 && ticks <= ear_ticks_of_seconds(EAR_MAX_TIME_S);
}

static bool times_ok(ear_time_range range) {
    return time_ok(range.low) && time_ok(range.high) && range.low <= range.high;
}

static bool is_value_of(const ear_bank *bank, uint32_t value, uint32_t owner) {
    return value < COUNT(values) && bank->values[value].owner == owner;
}

static bool settings_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_settings *settings = &bank->settings[index];
    return settings->voices >= 1 && settings->voices <= EAR_MAX_VOICES &&
           settings->instances >= 1 && settings->instances <= EAR_MAX_INSTANCES &&
           time_ok(settings->keep_ticks);
}

static bool name_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_name *name = &bank->names[index];
    const uint32_t counts[] = {
        [EAR_SCOPE_EVENT] = COUNT(events),
        [EAR_SCOPE_GROUP] = COUNT(groups),
        [EAR_SCOPE_BUS] = COUNT(buses),
        [EAR_SCOPE_SWITCH] = COUNT(switches),
    };
    if (name->scope >= EAR_SCOPE_VALUES) {
        return is_value_of(bank, name->index, name->scope - EAR_SCOPE_VALUES);
    }
    return name->scope < EAR_COUNT_OF(counts) && name->index < counts[name->scope];
}

static bool switch_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_switch *record = &bank->switches[index];
    return record->name < COUNT(text) && within(record->values, COUNT(values)) &&
           (record->default_value == EAR_NONE || is_value_of(bank, record->default_value, index));
}

static bool value_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_value *value = &bank->values[index];
    return value->name < COUNT(text) && value->owner < COUNT(switches) &&
           indices_below(bank, value->leaves, COUNT(leaves));
}

static bool bus_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_bus *bus = &bank->buses[index];
    return bus->name < COUNT(text) && gain_ok((ear_range){bus->volume_db, bus->volume_db}) &&
           (index == EAR_MASTER_BUS ? bus->parent == EAR_NONE : bus->parent < index);
}

static bool group_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_group *group = &bank->groups[index];
    return group->name < COUNT(text) && indices_below(bank, group->events, COUNT(events)) &&
           indices_below(bank, group->values, COUNT(values));
}

static bool event_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_event *event = &bank->events[index];
    return event->name < COUNT(text) && event->root < COUNT(nodes) &&
           within(event->leaves, COUNT(leaves)) && time_ok(event->patience_ticks);
}

static bool leaf_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_leaf *leaf = &bank->leaves[index];
    return leaf->event < COUNT(events) && leaf->gate_count <= leaf->values.count &&
           indices_below(bank, leaf->values, COUNT(values)) &&
           indices_below(bank, leaf->files, COUNT(files));
}

static bool node_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_node *node = &bank->nodes[index];
    bool is_container = node->kind != EAR_NODE_FILE && node->kind != EAR_NODE_SILENCE;
    return node->kind < EAR_NODE_KIND_COUNT && optional(node->bus, COUNT(buses)) &&
           within(node->children, COUNT(links)) && is_container == (node->children.count > 0) &&
           (node->kind != EAR_NODE_FILE || node->subject < COUNT(clips)) &&
           (node->kind != EAR_NODE_SWITCH || node->subject < COUNT(switches)) &&
           gain_ok(node->volume_db) &&
           range_ok(node->pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST) && times_ok(node->delay) &&
           times_ok(node->fade_in) && times_ok(node->fade_out) && times_ok(node->length);
}

static bool link_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_link *link = &bank->links[index];
    return link->node < COUNT(nodes) && link->weight >= 0 && link->weight <= 1e12F;
}

static bool clip_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_clip *clip = &bank->clips[index];
    return clip->file < COUNT(files) && clip->end <= bank->files[clip->file].frames &&
           clip->start <= clip->loop_start && clip->loop_start < clip->loop_end &&
           clip->loop_end <= clip->end && clip->start <= clip->from_low &&
           clip->from_low <= clip->from_high && clip->from_high < clip->end;
}

static bool heads_ok(const ear_bank *bank, const ear_bank_file *file) {
    if (file->heads.count == 0 || !within(file->heads, COUNT(heads))) {
        return false;
    }
    uint64_t end = 0;
    uint64_t total = 0;
    for (uint32_t i = 0; i < file->heads.count; i++) {
        const ear_bank_head *head = &bank->heads[file->heads.first + i];
        if (head->first_frame < end || head->first_frame % EAR_PAGE_FRAMES != 0 ||
            head->frames == 0 || head->frames_before != total) {
            return false;
        }
        end = (uint64_t)head->first_frame + head->frames;
        total += head->frames;
        if (end > file->frames || (end < file->frames && end % EAR_PAGE_FRAMES != 0)) {
            return false;
        }
    }
    return (file->flags & EAR_FILE_STREAMS) || (file->heads.count == 1 && total == file->frames);
}

static bool file_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_file *file = &bank->files[index];
    uint32_t next_page = index + 1 < COUNT(files) ? file[1].first_page : COUNT(pages);
    return file->path < COUNT(text) && file->rate_hz >= EAR_MIN_RATE_HZ &&
           file->rate_hz <= EAR_MAX_RATE_HZ && (file->channels == 1 || file->channels == 2) &&
           file->frames > 0 && file->frames <= EAR_MAX_FILE_FRAMES &&
           optional(file->setup, COUNT(setups)) && file->gain >= 0x1p-32F &&
           file->gain <= 0x1p32F &&
           (uint64_t)file->first_page + ear_page_count(file->frames) == next_page &&
           heads_ok(bank, file);
}

static bool chunk_ok(const ear_bank *bank, const ear_bank_chunk *chunk) {
    uint64_t media_bytes = bank->header->media_bytes;
    return chunk->bytes > 0 && chunk->bytes <= EAR_MAX_CHUNK_BYTES &&
           chunk->offset_bytes <= media_bytes && chunk->bytes <= media_bytes - chunk->offset_bytes;
}

static bool page_ok(const ear_bank *bank, uint32_t index) {
    return chunk_ok(bank, &bank->pages[index]);
}

static bool setup_ok(const ear_bank *bank, uint32_t index) {
    return chunk_ok(bank, &bank->setups[index]);
}

static bool records_ok(const ear_bank *bank) {
    const struct {
        uint32_t count;
        record_check check;
    } tables[] = {
        {COUNT(settings), settings_ok}, {COUNT(names), name_ok},   {COUNT(switches), switch_ok},
        {COUNT(values), value_ok},      {COUNT(buses), bus_ok},    {COUNT(groups), group_ok},
        {COUNT(events), event_ok},      {COUNT(leaves), leaf_ok},  {COUNT(nodes), node_ok},
        {COUNT(links), link_ok},        {COUNT(clips), clip_ok},   {COUNT(files), file_ok},
        {COUNT(pages), page_ok},        {COUNT(setups), setup_ok},
    };
    for (size_t table = 0; table < EAR_COUNT_OF(tables); table++) {
        for (uint32_t i = 0; i < tables[table].count; i++) {
            if (!tables[table].check(bank, i)) {
                return false;
            }
        }
    }
    return true;
}

/* Playback recurses over nodes on the audio thread's stack. */
static bool depths_ok(const ear_bank *bank, uint8_t *depths) {
    for (uint32_t node = 0; node < COUNT(nodes); node++) {
        ear_span children = bank->nodes[node].children;
        depths[node] = 1;
        for (uint32_t i = 0; i < children.count; i++) {
            uint32_t child = bank->links[children.first + i].node;
            if (child >= node || depths[child] >= EAR_MAX_NODE_DEPTH) {
                return false;
            }
            depths[node] = (uint8_t)ear_max(depths[node], depths[child] + 1);
        }
    }
    return true;
}

ear_result ear_bank_validate(const ear_bank *bank, const ear_allocator *allocator) {
    bool whole = COUNT(text) > 0 && bank->text[COUNT(text) - 1] == '\0' && COUNT(settings) == 1 &&
                 COUNT(switches) > 0 && COUNT(buses) > 0 && COUNT(buses) <= EAR_MAX_BUSES;
    if (!whole || !records_ok(bank)) {
        return EAR_ERROR_DAMAGED;
    }
    uint8_t *depths = ear_allocate(allocator, COUNT(nodes), sizeof *depths);
    if (!depths) {
        return EAR_ERROR_MEMORY;
    }
    whole = depths_ok(bank, depths);
    ear_free(allocator, depths);
    return whole ? EAR_OK : EAR_ERROR_DAMAGED;
}
