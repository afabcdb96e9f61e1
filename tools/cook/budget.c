/* Warnings about media that could never fit the project's `memory`. */
#include "cook/cooker.h"
#include "cook/footprint.h"

static void warn_of_file(const cooker *cook, const ear_bank *bank, const cook_file *file) {
    uint64_t bytes = ear_bank_resident_bytes(bank, file->index);
    if (bytes <= bank->settings->memory_bytes) {
        return;
    }
    bool streams = bank->files[file->index].flags & EAR_FILE_STREAMS;
    size_text size = size_text_of(bytes);
    size_text budget = size_text_of(bank->settings->memory_bytes);
    diagnose_warning(cook->list, file->place,
                     "'%s' takes %s, so it cannot play within the 'memory' of %s; %s", file->path,
                     size.text, budget.text,
                     streams ? "shorten its 'prefetch'" : "give it 'stream: true'");
}

/* The warning is placed at the event that takes the total past the budget. */
static bool preloads_fit(const cooker *cook, const ear_bank *bank, uint32_t language) {
    g_autoptr(footprint) cost = footprint_new(bank);
    if (language != EAR_NONE) {
        footprint_add_value(cost, language);
    }
    const model_event *culprit = NULL;
    for (uint32_t i = 0; i < bank->header->events.count; i++) {
        if (bank->events[i].flags & EAR_EVENT_PRELOAD) {
            footprint_add_event(cost, i);
        }
        if (!culprit && cost->bytes > bank->settings->memory_bytes) {
            culprit = cook->model->events->pdata[i];
        }
    }
    if (culprit) {
        size_text size = size_text_of(cost->bytes);
        size_text budget = size_text_of(bank->settings->memory_bytes);
        bool named = language != EAR_NONE;
        diagnose_warning(cook->list, culprit->place,
                         "the events with 'preload' take %s%s%s, more than the 'memory' of %s",
                         size.text, named ? " with " : "",
                         named ? ear_bank_text(bank, bank->values[language].name) : "",
                         budget.text);
    }
    return !culprit;
}

void warn_of_budget(const cooker *cook, const ear_bank *bank) {
    for (uint32_t i = 0; i < cook->files->len; i++) {
        warn_of_file(cook, bank, cook->files->pdata[i]);
    }
    ear_span languages = bank->switches[EAR_LANGUAGE_SWITCH].values;
    bool fit = preloads_fit(cook, bank, EAR_NONE);
    for (uint32_t i = 1; fit && i < languages.count; i++) {
        fit = preloads_fit(cook, bank, languages.first + i);
    }
}
