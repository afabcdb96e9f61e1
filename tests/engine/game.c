#include "engine/game.h"

#include "support/render.h"

int game_set_up(void **state) {
    game *g = g_new0(game, 1);
    void *box = NULL;
    int status = sandbox_set_up(&box);
    g->box = box;
    g->config = ear_default_config();
    g->config.output = EAR_OUTPUT_OFFLINE;
    g->notices = g_array_new(FALSE, FALSE, sizeof(ear_notice));
    *state = g;
    return status;
}

int game_tear_down(void **state) {
    g_autofree game *g = *state;
    void *box = g->box;
    game_stop(g);
    g_array_unref(g->notices);
    return sandbox_tear_down(&box);
}

void game_build(game *g, const char *project) {
    g->config.bank_path = build_bank(g->box, project);
}

void game_start(game *g) {
    game_stop(g);
    assert_int_equal(ear_create(&g->config, &g->engine), EAR_OK);
}

void game_stop(game *g) {
    ear_destroy(g_steal_pointer(&g->engine));
    g_array_set_size(g->notices, 0);
}

void game_update(game *g) {
    ear_update(g->engine);
    for (ear_notice notice; ear_poll(g->engine, &notice);) {
        g_array_append_val(g->notices, notice);
    }
}

sound game_run(game *g, size_t frames) {
    sound heard = sound_silence(g->box, frames, 2, g->config.pull_rate_hz);
    game_update(g);
    assert_int_equal(ear_pull(g->engine, heard.samples, frames), EAR_OK);
    game_update(g);
    return heard;
}

ear_instance game_play(game *g, const char *event) {
    ear_instance play = ear_play(g->engine, ear_id_of(event), EAR_GLOBAL);
    assert_int_not_equal(play.bits, 0);
    return play;
}

size_t game_count(const game *g, ear_notice_type type) {
    size_t count = 0;
    for (guint i = 0; i < g->notices->len; i++) {
        count += g_array_index(g->notices, ear_notice, i).type == type;
    }
    return count;
}

static bool is_answer(const ear_notice *notice) {
    return notice->instance.bits != 0 &&
           (notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED);
}

size_t game_count_answers(const game *g) {
    size_t count = 0;
    for (guint i = 0; i < g->notices->len; i++) {
        count += is_answer(&g_array_index(g->notices, ear_notice, i));
    }
    return count;
}

const ear_notice *game_answer(const game *g, ear_instance play) {
    const ear_notice *answer = NULL;
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (is_answer(notice) && notice->instance.bits == play.bits) {
            assert_null(answer);
            answer = notice;
        }
    }
    return answer;
}

int64_t assert_answer(const game *g, ear_instance play, ear_notice_type type, ear_reason reason) {
    const ear_notice *found = game_answer(g, play);
    assert_non_null(found);
    ear_notice answer = found ? *found : (ear_notice){0};
    assert_string_equal(ear_notice_type_name(answer.type), ear_notice_type_name(type));
    assert_string_equal(ear_reason_name(answer.reason), ear_reason_name(reason));
    return answer.frame;
}

void assert_each_answered_once(const game *g, const GArray *plays) {
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < plays->len; i++) {
        assert_true(g_hash_table_add(waiting, &g_array_index(plays, ear_instance, i).bits));
    }
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        assert_true(!is_answer(notice) || g_hash_table_remove(waiting, &notice->instance.bits));
    }
    assert_int_equal(g_hash_table_size(waiting), 0);
}
