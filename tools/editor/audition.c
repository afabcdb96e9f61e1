/* Playing events on one object, and telling the page what became of them. */
#include "editor/features.h"

#define OBJECT_NAME "audition"
#define NEWS_TICKS (30 / SESSION_TICK_MS)
#define MAX_NEWS 200      /* notices in one message */
#define MAX_BUS_PAUSES 16 /* that `stop_all` undoes; the engine does not say how many there are */

typedef struct known_play {
    uint64_t bits; /* first, where g_int64_hash reads it */
    const char *event;
    bool is_paused;
} known_play;

typedef struct audition_state {
    editor_session *session;
    GHashTable *plays; /* the set of known_play that have not ended */
    json_t *notices;   /* since the last news */
    bool has_news;
    bool were_meters_silent;
    unsigned ticks;
} audition_state;

static ear_engine *engine_of(const audition_state *state) {
    return session_engine(state->session);
}

static void add_play(audition_state *state, ear_instance instance, const char *event) {
    if (instance.bits != 0 && !g_hash_table_contains(state->plays, &instance.bits)) {
        known_play play = {instance.bits, g_intern_string(event), false};
        g_hash_table_add(state->plays, g_memdup2(&play, sizeof play));
        state->has_news = true;
    }
}

static void play(void *user, editor_request *request) {
    const char *event = NULL;
    if (request_unpack(request, "{s:s}", "event", &event)) {
        ear_engine *engine = engine_of(user);
        add_play(user, ear_play(engine, ear_id_of(event), ear_named_object(engine, OBJECT_NAME)),
                 event);
    }
}

static void act_on(ear_engine *engine, known_play *play, const char *action) {
    ear_instance instance = {play->bits};
    if (g_str_equal(action, "stop")) {
        ear_stop(engine, instance, EAR_DEFAULT_FADE);
    } else if (g_str_equal(action, "release")) {
        ear_release(engine, instance, EAR_SYNC_DEFAULT);
    } else if (g_str_equal(action, play->is_paused ? "resume" : "pause")) {
        (play->is_paused ? ear_resume : ear_pause)(engine, instance);
        play->is_paused = !play->is_paused;
    }
}

static void act(void *user, editor_request *request) {
    audition_state *state = user;
    const char *event = NULL;
    const char *action = NULL;
    if (!request_unpack(request, "{s:s, s:s}", "event", &event, "action", &action)) {
        return;
    }
    g_autoptr(GList) plays = g_hash_table_get_keys(state->plays);
    for (GList *link = plays; link; link = link->next) {
        if (g_str_equal(((known_play *)link->data)->event, event)) {
            act_on(engine_of(state), link->data, action);
        }
    }
    state->has_news = true;
}

/* An event with a `do` may have left a bus paused, on which nothing could be heard again. */
static void stop_all(void *user, editor_request *request) {
    const GPtrArray *buses = session_edition(request->session)->model->buses;
    ear_command_data stop = ear_default_command(EAR_COMMAND_STOP);
    stop.bus = ear_id_of("master");
    stop.fade_s = 0;
    ear_send(engine_of(user), &stop, NULL);
    g_autoptr(GList) plays = g_hash_table_get_keys(((audition_state *)user)->plays);
    for (GList *link = plays; link; link = link->next) {
        ear_stop(engine_of(user), (ear_instance){((known_play *)link->data)->bits}, 0);
    }
    for (guint i = 0; i < buses->len * MAX_BUS_PAUSES; i++) {
        ear_command_data resume = ear_default_command(EAR_COMMAND_RESUME);
        resume.bus = ear_id_of(((const model_bus *)buses->pdata[i % buses->len])->name);
        ear_send(engine_of(user), &resume, NULL);
    }
}

static bool is_worth_telling(const ear_notice *notice) {
    return notice->type == EAR_NOTICE_START || notice->type == EAR_NOTICE_REFUSED ||
           notice->type == EAR_NOTICE_SKIPPED || notice->type == EAR_NOTICE_VIRTUAL ||
           notice->type == EAR_NOTICE_REAL || notice->reason == EAR_REASON_STOLEN;
}

static void on_notice(void *user, const ear_notice *notice) {
    audition_state *state = user;
    if (notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED) {
        state->has_news |= g_hash_table_remove(state->plays, &notice->instance.bits);
    } else if (notice->type == EAR_NOTICE_START && notice->event) {
        add_play(state, notice->instance, notice->event);
    }
    if (notice->event && is_worth_telling(notice) && json_array_size(state->notices) < MAX_NEWS) {
        json_array_append_new(state->notices,
                              json_pack("{s:s, s:o, s:o, s:s, s:I}", "type",
                                        ear_notice_type_name(notice->type), "event",
                                        json_text(notice->event), "file", json_text(notice->file),
                                        "reason", ear_reason_name(notice->reason), "bankNode",
                                        (json_int_t)session_notice_node(state->session)));
        state->has_news = true;
    }
}

static void publish_news(audition_state *state) {
    json_t *plays = json_array();
    g_autoptr(GList) known = g_hash_table_get_keys(state->plays);
    for (GList *link = known; link; link = link->next) {
        const known_play *one = link->data;
        json_array_append_new(plays, json_pack("{s:o, s:b}", "event", json_text(one->event),
                                               "isPaused", one->is_paused));
    }
    session_publish(state->session, "audition/news",
                    json_pack("{s:o, s:o}", "plays", plays, "notices", state->notices));
    state->notices = json_array();
    state->has_news = false;
}

static void ask_for_news(void *user, editor_request *request) {
    (void)request;
    ((audition_state *)user)->has_news = true;
}

/* In the order of the model's buses. */
static void publish_meters(audition_state *state) {
    const GPtrArray *buses = session_edition(state->session)->model->buses;
    g_autoptr(json_t) meters = json_array();
    bool is_silent = true;
    for (guint i = 0; i < buses->len; i++) {
        ear_meter meter =
            ear_get_meter(engine_of(state), ear_id_of(((const model_bus *)buses->pdata[i])->name));
        is_silent = is_silent && MAX(meter.peak[0], meter.peak[1]) < 1e-4F;
        json_array_append_new(meters, json_pack("[[f, f], [f, f]]", meter.peak[0], meter.peak[1],
                                                meter.rms[0], meter.rms[1]));
    }
    if (!is_silent || !state->were_meters_silent) {
        session_publish(state->session, "audition/meters", json_incref(meters));
    }
    state->were_meters_silent = is_silent;
}

static void on_tick(void *user) {
    audition_state *state = user;
    if (engine_of(state) && ++state->ticks % NEWS_TICKS == 0) {
        publish_meters(state);
        if (state->has_news) {
            publish_news(state);
        }
    }
}

static void *open_audition(editor_session *session) {
    audition_state *state = g_new(audition_state, 1);
    *state = (audition_state){
        .session = session,
        .plays = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .notices = json_array(),
    };
    return state;
}

static void close_audition(void *user) {
    audition_state *state = user;
    g_hash_table_unref(state->plays);
    json_decref(state->notices);
    g_free(state);
}

static const editor_route ROUTES[] = {
    {"audition/play", play, ROUTE_NEEDS_BANK},
    {"audition/act", act, ROUTE_NEEDS_BANK},
    {"audition/stop-all", stop_all, ROUTE_NEEDS_BANK},
    {"audition/news", ask_for_news, ROUTE_NEEDS_NOTHING},
    {0},
};

const editor_feature AUDITION_FEATURE = {.routes = ROUTES,
                                         .open = open_audition,
                                         .close = close_audition,
                                         .on_notice = on_notice,
                                         .on_tick = on_tick};
