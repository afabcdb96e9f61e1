#include "cli/inspect_facts.h"
#include "cli/inspect_grid.h"

#define ASSUMPTION "as if every on_reference event were loaded"

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static text_grid *titled_grid(const char *sides, const char *const *titles) {
    text_grid *grid = grid_new(sides);
    for (size_t i = 0; sides[i]; i++) {
        grid_add(grid, titles[i]);
    }
    return grid;
}

static void add_size(text_grid *grid, uint64_t bytes) {
    size_text size = size_text_of(bytes);
    grid_add(grid, size.text);
}

static void add_leaf_row(text_grid *grid, const ear_bank *bank, const merged_leaf *leaf) {
    g_autoptr(GString) when = g_string_new(leaf->values->len > 0 ? " " : "  (any)");
    for (uint32_t i = 0; i < leaf->values->len; i++) {
        const ear_bank_value *value = &bank->values[g_array_index(leaf->values, uint32_t, i)];
        g_string_append_printf(when, " %s", ear_bank_text(bank, value->name));
    }
    grid_add(grid, when->str);
    grid_add_format(grid, "%u", leaf->files->len);
    add_size(grid, leaf->bytes);
    grid_add(grid, "");
    g_autoptr(GString) files = g_string_new(NULL);
    if (leaf->files->len > 0) {
        uint32_t first = g_array_index(leaf->files, uint32_t, 0);
        g_string_append(files, ear_bank_text(bank, bank->files[first].path));
    }
    if (leaf->files->len > 1) {
        g_string_append_printf(files, " and %u more", leaf->files->len - 1);
    }
    grid_add(grid, files->str);
}

static void add_event_notes(text_grid *grid, const ear_bank_event *event) {
    g_autoptr(GString) notes = g_string_new(NULL);
    if (event->flags & EAR_EVENT_ON_REFERENCE) {
        g_string_append(notes, ", on_reference");
    }
    if (event->flags & EAR_EVENT_PRELOAD) {
        g_string_append(notes, ", preload");
    }
    if (event->number != EAR_NONE) {
        g_string_append_printf(notes, ", id %u", event->number);
    }
    if (event->played.count > 0) {
        g_string_append_printf(notes, ", with %u event%s that it plays", event->played.count,
                               plural(event->played.count));
    }
    grid_add(grid, notes->len > 0 ? notes->str + 2 : "");
}

static void add_event_rows(text_grid *grid, footprint *cost, uint32_t index) {
    const ear_bank_event *event = &cost->bank->events[index];
    grid_add(grid, ear_bank_text(cost->bank, event->name));
    cost_event_whole(cost, index);
    grid_add_format(grid, "%u", cost->files.members->len);
    add_size(grid, cost->bytes);
    cost_event_loaded(cost, index);
    add_size(grid, cost->bytes);
    add_event_notes(grid, event);

    g_autoptr(GArray) leaves = merge_leaves(cost, index);
    for (uint32_t i = 0; i < leaves->len; i++) {
        const merged_leaf *leaf = &g_array_index(leaves, merged_leaf, i);
        if (leaves->len > 1 || leaf->values->len > 0) {
            add_leaf_row(grid, cost->bank, leaf);
        }
    }
}

static void print_events(footprint *cost, GString *to) {
    static const char *const titles[] = {"Event", "Files", "Memory", "On load", ""};
    g_autoptr(text_grid) grid = titled_grid("lrrrl", titles);
    for (uint32_t i = 0; i < cost->bank->header->events.count; i++) {
        add_event_rows(grid, cost, i);
    }
    grid_print(grid, to);
    g_string_append(to, "\n\"Memory\" is all of the files. \"On load\" is what loading the event "
                        "alone brings in.\n");
}

static double budget_percent(const footprint *cost) {
    return 100 * (double)cost->bytes / (double)MAX(cost->bank->settings->memory_bytes, 1);
}

static bool fits(const footprint *cost) {
    return cost->bytes <= cost->bank->settings->memory_bytes;
}

static void add_group_row(text_grid *grid, footprint *cost, uint32_t group) {
    g_autoptr(reference_set) set = references_new();
    references_add_group(set, cost->bank, group);
    cost_references(cost, set);
    bool assumes = references_assume_events(set);
    grid_add(grid, ear_bank_text(cost->bank, cost->bank->groups[group].name));
    grid_add_format(grid, "%u", cost->files.members->len);
    add_size(grid, cost->bytes);
    grid_add_format(grid, "%.1f%%", budget_percent(cost));
    grid_add_format(grid, "%s%s%s", fits(cost) ? "" : "over the budget",
                    !fits(cost) && assumes ? ", " : "", assumes ? ASSUMPTION : "");
}

static void print_groups(footprint *cost, bool with_preloads, GString *to) {
    const char *const titles[] = {"Group", "Files", "Memory", "Of budget",
                                  with_preloads ? "(with the preloaded events)" : ""};
    g_autoptr(text_grid) grid = titled_grid("lrrrl", titles);
    for (uint32_t i = 0; i < cost->bank->header->groups.count; i++) {
        add_group_row(grid, cost, i);
    }
    grid_print(grid, to);
}

static void add_file_row(text_grid *grid, const ear_bank *bank, uint32_t index) {
    const ear_bank_file *file = &bank->files[index];
    grid_add(grid, ear_bank_text(bank, file->path));
    grid_add_format(grid, "%.2f s", file_seconds(file));
    grid_add_format(grid, "%g kHz", file->rate_hz / 1000.0);
    grid_add_format(grid, "%s %s", file->channels == 1 ? "mono" : "stereo",
                    file->setup == EAR_NONE ? "PCM" : "Vorbis");
    add_size(grid, ear_bank_resident_bytes(bank, index));
    add_size(grid, file_bank_bytes(bank, index));
    grid_add(grid, file->flags & EAR_FILE_STREAMS ? "streams" : "");
}

/* `only` has a flag for each file, or is NULL for all of them. */
static void print_files(const ear_bank *bank, const bool *only, GString *to) {
    static const char *const titles[] = {"File",   "Length",  "Rate", "Format",
                                         "Memory", "In bank", ""};
    g_autoptr(text_grid) grid = titled_grid("lrrlrrl", titles);
    for (uint32_t i = 0; i < bank->header->files.count; i++) {
        if (!only || only[i]) {
            add_file_row(grid, bank, i);
        }
    }
    grid_print(grid, to);
}

static void print_overview(footprint *cost, GString *to) {
    const ear_bank_header *header = cost->bank->header;
    g_autoptr(reference_set) nothing = references_new();
    cost_references(cost, nothing);
    bool has_preloads = cost->bytes > 0;
    size_text whole = size_text_of(header->table_bytes + header->media_bytes);
    size_text budget = size_text_of(cost->bank->settings->memory_bytes);
    size_text preloaded = size_text_of(cost->bytes);
    g_string_append_printf(to, "%u event%s and %u file%s in a bank of %s.\n", header->events.count,
                           plural(header->events.count), header->files.count,
                           plural(header->files.count), whole.text);
    g_string_append_printf(to, "The budget for memory is %s, and %s is preloaded.\n", budget.text,
                           has_preloads ? preloaded.text : "nothing");
    if (header->events.count > 0) {
        print_events(cost, to);
    }
    if (header->groups.count > 0) {
        print_groups(cost, has_preloads, to);
    }
    if (header->files.count > 0) {
        print_files(cost->bank, NULL, to);
    }
}

static void print_load(footprint *cost, const reference_set *asked, GString *to) {
    cost_references(cost, asked);
    uint32_t count = cost->files.members->len;
    uint64_t budget_bytes = cost->bank->settings->memory_bytes;
    size_text size = size_text_of(cost->bytes);
    size_text budget = size_text_of(budget_bytes);
    g_string_append_printf(
        to, "%u file%s in memory, with any that are preloaded: %s, or %.1f%% of the %s budget.\n",
        count, plural(count), size.text, budget_percent(cost), budget.text);
    if (!fits(cost)) {
        size_text excess = size_text_of(cost->bytes - budget_bytes);
        g_string_append_printf(to, "That is %s over the budget.\n", excess.text);
    }
    if (references_assume_events(asked)) {
        g_string_append(to, "No event was named, so this is " ASSUMPTION ".\n");
    }
    if (count > 0) {
        print_files(cost->bank, cost->files.has, to);
    }
}

char *inspect_as_table(const ear_bank *bank, const reference_set *asked) {
    g_autoptr(footprint) cost = footprint_new(bank);
    GString *text = g_string_new(NULL);
    if (asked) {
        print_load(cost, asked, text);
    } else {
        print_overview(cost, text);
    }
    return g_string_free(text, FALSE);
}
