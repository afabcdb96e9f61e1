#include "engine/busy.h"

#include <sndfile.h>

static const char project[] =
    "settings: {voices: 12, instances: 256, memory: 3MB, keep: 200ms}\n"
    "switches:\n"
    "  surface: {values: [dirt, grass, ice, metal, sand, snow], default: dirt}\n"
    "buses:\n"
    "  sfx: {volume: -6dB}\n"
    "  world: {parent: sfx}\n"
    "events:\n"
    "  click: click.wav\n"
    "  step:\n"
    "    random: steps/{surface}_*.wav\n"
    "    loading: on_reference\n"
    "    pitch: [-7st, 19st]\n"
    "    bus: world\n"
    "  tune: {sequence: [click.wav, short.ogg, {silence: 10ms}, hum.wav], loop: 2, pitch: +1st}\n"
    "  chord: {layers: [hum.wav, {file: short.ogg, delay: 20ms}], fade_in: 30ms, bus: sfx}\n"
    "  hum: {file: hum.wav, loop: true, fade_out: 20ms}\n"
    "  wind: {file: wind.wav, stream: true, loop: true}\n"
    "  song: {file: song.ogg, stream: true, loop: true}\n";

static const char *const surfaces[] = {"dirt", "grass", "ice", "metal", "sand", "snow"};
static const char *const events[] = {"click", "step", "step", "step", "tune",
                                     "chord", "hum",  "wind", "song"};

static void save_vorbis(sandbox *box, const char *name, sound audio) {
    SF_INFO info = {.samplerate = (int)audio.rate_hz,
                    .channels = (int)audio.channels,
                    .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *file = sf_open(sandbox_path(box, name), SFM_WRITE, &info);
    assert_non_null(file);
    assert_int_equal(sf_writef_float(file, audio.samples, (sf_count_t)audio.frames), audio.frames);
    assert_int_equal(sf_close(file), 0);
}

void busy_build(game *g) {
    sandbox *box = g->box;
    for (uint32_t i = 0; i < 2 * G_N_ELEMENTS(surfaces); i++) {
        g_autofree char *name = g_strdup_printf("steps/%s_%u.wav", surfaces[i / 2], i % 2);
        sound_save(box, name, sound_noise(box, 24000, i));
    }
    sound_save(box, "click.wav", sound_noise(box, 480, 100));
    sound_save(box, "hum.wav", sound_tone(box, 2205, 100, 22050));
    sound_save(box, "wind.wav", sound_noise(box, 96000, 101));
    save_vorbis(box, "short.ogg", sound_tone(box, 4410, 660, 44100));
    save_vorbis(box, "song.ogg", sound_tone(box, 88200, 440, 44100));
    game_build(g, project);
}

busy_player busy_player_new(ear_engine *engine, uint32_t seed) {
    return (busy_player){.engine = engine,
                         .random = g_rand_new_with_seed(seed),
                         .object = ear_create_object(engine),
                         .plays = g_array_new(FALSE, FALSE, sizeof(ear_instance))};
}

void busy_player_clear(busy_player *player) {
    g_rand_free(player->random);
    g_array_unref(player->plays);
}

static guint below(busy_player *player, size_t count) {
    return (guint)g_rand_int_range(player->random, 0, (gint32)count);
}

static const char *any_event(busy_player *player) {
    return events[below(player, G_N_ELEMENTS(events))];
}

static ear_id any_surface(busy_player *player) {
    return ear_id_of(surfaces[below(player, G_N_ELEMENTS(surfaces))]);
}

static ear_instance recent_play(busy_player *player) {
    guint count = player->plays->len;
    guint back = 1 + below(player, 6);
    return back <= count ? g_array_index(player->plays, ear_instance, count - back)
                         : (ear_instance){0};
}

void busy_play(busy_player *player, const char *event) {
    ear_instance play = ear_play(player->engine, ear_id_of(event), player->object);
    if (play.bits != 0) {
        g_array_append_val(player->plays, play);
    }
}

static void play_anything(busy_player *player) {
    busy_play(player, any_event(player));
}

static void stop(busy_player *player) {
    ear_stop(player->engine, recent_play(player), below(player, 2) ? EAR_DEFAULT_FADE : 0.05);
}

static void seek(busy_player *player) {
    ear_seek(player->engine, recent_play(player), g_rand_double_range(player->random, 0, 3));
}

static void pause_or_resume(busy_player *player) {
    (below(player, 3) ? ear_resume : ear_pause)(player->engine, recent_play(player));
}

static void release(busy_player *player) {
    ear_release(player->engine, recent_play(player),
                below(player, 2) ? EAR_SYNC_NOW : EAR_SYNC_END);
}

static void change_surface(busy_player *player) {
    ear_set_switch(player->engine, player->object, ear_id_of("surface"), any_surface(player));
}

static void load_or_unload_event(busy_player *player) {
    (below(player, 3) ? ear_unload : ear_load)(player->engine, ear_id_of(any_event(player)));
}

static void load_or_unload_value(busy_player *player) {
    ear_id surface = any_surface(player);
    (below(player, 3) ? ear_unload_value : ear_load_value)(player->engine, ear_id_of("surface"),
                                                           surface);
}

static void replace_object(busy_player *player) {
    if (ear_remove_object(player->engine, player->object) == EAR_OK) {
        player->object = ear_create_object(player->engine);
    }
}

static void command_in_text(busy_player *player) {
    static const char *const texts[] = {"report", "stop bus=world fade=20ms", "stop song",
                                        "set surface=ice on=crowd", "no such command"};
    ear_command(player->engine, texts[below(player, G_N_ELEMENTS(texts))]);
}

static void ask_questions(busy_player *player) {
    ear_file_info files[4];
    ear_holder holders[4];
    char error[64];
    ear_is_ready(player->engine, ear_id_of(any_event(player)));
    ear_event_files(player->engine, ear_id_of(any_event(player)), files, G_N_ELEMENTS(files));
    ear_file_holders(player->engine, "hum.wav", holders, G_N_ELEMENTS(holders));
    ear_command_error(player->engine, error, sizeof error);
    ear_get_stats(player->engine);
}

void busy_act(busy_player *player) {
    static void (*const actions[])(busy_player *) = {
        play_anything,
        play_anything,
        play_anything,
        play_anything,
        stop,
        seek,
        pause_or_resume,
        release,
        change_surface,
        ask_questions,
        load_or_unload_event,
        load_or_unload_value,
        replace_object,
        command_in_text,
    };
    actions[below(player, G_N_ELEMENTS(actions))](player);
}

void busy_stop_all(busy_player *player) {
    for (guint i = 0; i < player->plays->len; i++) {
        ear_stop(player->engine, g_array_index(player->plays, ear_instance, i), 0);
    }
}
