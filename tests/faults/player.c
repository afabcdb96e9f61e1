#include "faults/player.h"

#include "playback/dice.h"

#define EVENT                                                                                      \
    "<click|7|step|step|line.hello|line.bye|hum|wind|song|chain|chord|birds|beep|menu|sting|"      \
    "score>"
#define OBJECT "<a|b|c>"
#define ON "<| on=" OBJECT ">"
#define BUS "<master|sfx|world|radio|voice|music|hall>"
#define TARGET "<" EVENT "|" EVENT "|tag|bus=" BUS "|on=" OBJECT ">"
#define FADE "<| fade=<0s|1f|90ms|400ms><| shape=<power|smooth|decibels>>>"
#define TIME "<0s|1f|0.1s|0.45s|1s|7s>"
#define PLACE "<0|-2|25|1e6> <0|1> <0|0.1|-9><| 1 0 0>< velocity=0,0,<90|-400>|>"
#define WHAT "<level|step|song|score|line.hello|surface=mud|mood=fight>"

enum {
    RECORDING_ACTS = 50000
};

static const char *const TEXT_COMMANDS[] = {
    "play " EVENT ON "<| as=tag>" FADE "<|| loop>",
    "<music <score|score|song>" FADE "<| layer>|signal <menu.open|hit|other>" ON ">",
    "stop " TARGET FADE,
    "<pause|resume|resume|resume|resume> " TARGET,
    "<release " TARGET "<| sync=now>|seek " TARGET " " TIME "|finish " TARGET " <0|1|9>>",
    "tune " TARGET " volume=<off|0dB|24dB> pitch=<-48st|-1st|0st|7st|48st>",
    "set <surface=<dirt|ice|mud|sand>|mood=<calm|fight|idle>|heat=<0|0.3|1|9>>" ON,
    "<set mood=<calm|fight|idle>|set language=<en|de|fr>|unset <mood|heat|surface|language>" ON ">",
    "<move " OBJECT " " PLACE "|listener 0 0 <0|3>|occlude " OBJECT " <0|1>|remove " OBJECT ">",
    "<load|unload|unload> " WHAT,
    "<volume " BUS " <0|0.5|1|1|1|12dB>|snapshot menu <on|off>" FADE "|mono <on|off>|report|"
    "calibrate <audio|input|video> <-50ms|0s|80ms>|nonsense>",
};

player player_new(ear_engine *engine, books *kept, editions *banks, uint32_t seed) {
    return (player){.engine = engine,
                    .kept = kept,
                    .banks = banks,
                    .dice = g_rand_new_with_seed(seed),
                    .object = ear_create_object(engine)};
}

void player_clear(player *self) {
    g_rand_free(self->dice);
}

static int64_t now_frame(const player *self) {
    return ear_get_stats(self->engine).frame;
}

static ear_id any_of(player *self, const char *names) {
    g_autofree char *name = choose_in(names, self->dice);
    return ear_id_of(name);
}

static void command_in_text(player *self) {
    g_autofree char *text = choose_in(ANY_OF(self->dice, TEXT_COMMANDS), self->dice);
    ear_command(self->engine, text);
}

static void stop_for_good(player *self, recent_play *play) {
    if (ear_stop(self->engine, play->handle, 0) == EAR_OK && !play->may_come_back) {
        books_note_stop(self->kept, play->handle, MAX(play->frame, now_frame(self)));
    }
    *play = (recent_play){0};
}

/* It takes the place of a recent play, which is stopped, so that each gets a stop of its own. */
static void send_play(player *self, ear_command_data command) {
    recent_play *play = &ANY_OF(self->dice, self->recent);
    stop_for_good(self, play);
    play->frame = command.frame;
    play->may_come_back = command.object.bits == 0;
    if (ear_send(self->engine, &command, &play->handle) == EAR_OK) {
        books_note_play(self->kept, play->handle);
    }
}

ear_instance player_play(player *self, const char *event) {
    ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
    command.name = ear_id_of(event);
    command.object = self->object;
    ear_instance play;
    if (ear_send(self->engine, &command, &play) == EAR_OK) {
        books_note_play(self->kept, play);
    }
    return play;
}

static void play_anything(player *self) {
    GRand *dice = self->dice;
    ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
    command.name = any_of(self, EVENT);
    command.object = one_in(dice, 4) ? EAR_GLOBAL : self->object;
    command.frame = one_in(dice, 4) ? now_frame(self) + roll(dice, 0, 9000) : EAR_NOW;
    command.time_s = one_in(dice, 5) ? g_rand_double_range(dice, -0.2, 1.5) : 0;
    command.sync = one_in(dice, 8) ? EAR_SYNC_BAR : EAR_SYNC_DEFAULT;
    command.pitch_st = one_in(dice, 5) ? (float)roll(dice, -24, 24) : 0;
    command.loop = one_in(dice, 8);
    send_play(self, command);
}

static void change_play(player *self) {
    static const ear_command_type types[] = {
        EAR_COMMAND_STOP,    EAR_COMMAND_PAUSE, EAR_COMMAND_RESUME, EAR_COMMAND_RESUME,
        EAR_COMMAND_RELEASE, EAR_COMMAND_SEEK,  EAR_COMMAND_FINISH, EAR_COMMAND_TUNE};
    ear_command_data command = ear_default_command(ANY_OF(self->dice, types));
    command.instance = ANY_OF(self->dice, self->recent).handle;
    command.time_s = g_rand_double_range(self->dice, 0, 2);
    command.frame = one_in(self->dice, 3) ? now_frame(self) + roll(self->dice, 0, 2000) : EAR_NOW;
    ear_send(self->engine, &command, NULL);
}

static void ask_questions(player *self) {
    ear_engine *engine = self->engine;
    ear_instance play = ANY_OF(self->dice, self->recent).handle;
    ear_file_info files[4];
    ear_holder holders[4];
    char text[200];
    ear_is_ready(engine, any_of(self, EVENT));
    ear_event_files(engine, any_of(self, EVENT), files, G_N_ELEMENTS(files));
    ear_file_holders(engine, "hum.wav", holders, G_N_ELEMENTS(holders));
    ear_get_switch_name(engine, self->object, ear_id_of("surface"));
    ear_get_meter(engine, any_of(self, BUS));
    ear_get_position(engine, play, EAR_TIME_HEARD);
    ear_nearest_cue(engine, play, NULL, 0.1, &(ear_cue_match){0});
    ear_get_timeline_text(engine, play, text, sizeof text, &(size_t){0});
    ear_command_error(engine, text, sizeof text);
}

static void replace_object(player *self) {
    ear_remove_object(self->engine, self->object);
    self->object = ear_create_object(self->engine);
}

/* Only early on, since the engine rightly keeps what is recorded, and memory must be flat. */
static void record_cue(player *self) {
    if (self->acts < RECORDING_ACTS) {
        ear_add_cue(self->engine, ANY_OF(self->dice, self->recent).handle,
                    g_rand_double(self->dice), one_in(self->dice, 2) ? 0.05 : EAR_OPEN_LENGTH,
                    "tap", "", NULL);
    }
}

/* It restores the save before this one. */
void player_save_and_restore(player *self) {
    unsigned char earlier[sizeof self->save];
    size_t earlier_bytes = self->save_bytes;
    memcpy(earlier, self->save, earlier_bytes);
    ear_save_parts parts = (ear_save_parts)roll(self->dice, EAR_SAVE_OPTIONS, EAR_SAVE_ALL);
    if (ear_save(self->engine, parts, self->save, sizeof self->save, &self->save_bytes) != EAR_OK) {
        self->save_bytes = 0;
    }
    ear_restore(self->engine, earlier, earlier_bytes);
    ear_command_data unwaited = ear_default_command(EAR_COMMAND_SAVE);
    unwaited.index = parts;
    ear_send(self->engine, &unwaited, NULL);
}

void player_reload(player *self) {
    ear_reader reader =
        edition_reader(&self->banks->banks[roll(self->dice, 0, self->banks->count - 1)]);
    ear_reload_bank(self->engine, &reader);
}

void player_act(player *self) {
    static const struct {
        void (*act)(player *self);
        int weight;
    } acts[] = {{command_in_text, 500}, {play_anything, 250}, {change_play, 170},
                {ask_questions, 40},    {replace_object, 25}, {player_save_and_restore, 8},
                {record_cue, 5},        {player_reload, 2}};
    size_t chosen = 0;
    for (int left = roll(self->dice, 0, 999); left >= acts[chosen].weight; chosen++) {
        left -= acts[chosen].weight;
    }
    acts[chosen].act(self);
    self->acts++;
}

void player_stop_everything(player *self) {
    static const char *const commands[] = {"stop bus=master fade=0s", "remove a", "remove b",
                                           "remove c"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        ear_command(self->engine, commands[i]);
    }
    replace_object(self);
}
