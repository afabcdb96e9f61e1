#include "editor/timeline/draft_bank.h"

#include <math.h>

#define CLICK_FRAMES 1200
#define CLICK_HZ 2000.0
#define CLICK_LEVEL 0.6
#define PATIENCE_S 10.0

/* A cosine, so that its first frame is its loudest. */
static uint32_t read_click(G_GNUC_UNUSED void *user, const ear_source_call *call, float *left,
                           G_GNUC_UNUSED float *right, uint32_t frames) {
    uint32_t count = (uint32_t)CLAMP(CLICK_FRAMES - call->frame, 0, frames);
    for (uint32_t i = 0; i < count; i++) {
        double frame = (double)(call->frame + i);
        left[i] = (float)(CLICK_LEVEL * pow(1 - frame / CLICK_FRAMES, 4) *
                          cos(2 * G_PI * CLICK_HZ * frame / EAR_CLOCK_HZ));
    }
    return count;
}

const ear_source_type CLICK_SOURCE = {.name = DRAFT_CLICK, .read = read_click};

static model_timeline *timeline_of(const GArray *cues, arena *storage) {
    model_timeline *timeline = ARENA_NEW(storage, model_timeline);
    *timeline = (model_timeline){.path = "draft",
                                 .tempos = arena_array(storage, sizeof(model_tempo)),
                                 .cues = arena_array(storage, sizeof(model_cue))};
    for (guint i = 0; i < cues->len; i++) {
        const chart_cue *cue = &g_array_index(cues, chart_cue, i);
        /* Nothing here would finish an open cue. */
        model_cue added = {.at.seconds = cue->at_s,
                           .length.seconds = MAX(cue->length_s, 0),
                           .key = arena_text(storage, cue->key),
                           .data = ""};
        g_array_append_val(timeline->cues, added);
    }
    return timeline;
}

static void add_event(project_model *model, const char *name, const model_node *root) {
    model_event *event = ARENA_NEW(model->storage, model_event);
    *event = (model_event){.name = name,
                           .index = model->events->len,
                           .root = root,
                           .number = EAR_NONE,
                           .priority = EAR_NONE,
                           .sync = EAR_SYNC_NOW,
                           .patience_s = PATIENCE_S};
    g_ptr_array_add(model->events, event);
}

static project_model *model_of(const project_model *project, const arrangement *arranged,
                               const GArray *cues) {
    arena *storage = arena_new();
    project_model *model = ARENA_NEW(storage, project_model);
    *model = *project;
    model->storage = storage;
    model->signals = model->groups = arena_list(storage);
    model->events = arena_list(storage);
    model->timelines = arena_list(storage);
    g_ptr_array_add(model->timelines, timeline_of(cues, storage));

    model_node *root = ARENA_NEW(storage, model_node);
    *root = *arranged->root;
    root->timelines = model->timelines;
    root->length = fixed_seconds(DRAFT_LENGTH_S);
    add_event(model, DRAFT_SONG, root);
    model_node *rest = plain_node(MODEL_SILENCE, storage);
    rest->silence = fixed_seconds(DRAFT_LENGTH_S);
    add_event(model, DRAFT_REST, rest);
    model_node *click = plain_node(MODEL_SOURCE, storage);
    click->source = DRAFT_CLICK;
    add_event(model, DRAFT_CLICK, click);
    return model;
}

audio_bank *draft_bank_new(const project_model *project, const arrangement *arranged,
                           const GArray *cues, diagnostics *list) {
    g_autoptr(cooked_project) cooked =
        cook_model(model_of(project, arranged, cues), list, NULL, NULL);
    return cooked ? audio_of_project(cooked, project->folder, list) : NULL;
}
