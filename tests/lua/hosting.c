/* A game that has an engine in C, and lends it to Lua. */
#include "lua/fixture.h"

#include "lua/example.h"

typedef struct host {
    ear_engine *engine;
    ear_object hero;
    lua_State *lua;
} host;

static host start(sandbox *box) {
    ear_config config = ear_default_config();
    config.bank_path = fixture_build(box);
    config.output = EAR_OUTPUT_OFFLINE;
    host game = {.lua = fixture_open(luaL_newstate(), box, config.bank_path)};
    assert_int_equal(ear_create(&config, &game.engine), EAR_OK);
    game.hero = ear_create_object(game.engine);
    give_audio_to_scripts(game.lua, game.engine, game.hero);
    lua_getglobal(game.lua, "audio");
    return game;
}

/* Returns the level at the end of a tenth of a second. */
static float mix(host game) {
    float stereo[2 * 4800];
    ear_update(game.engine);
    assert_int_equal(ear_pull(game.engine, stereo, 4800), EAR_OK);
    return stereo[2 * 4799];
}

static void handles_pass_both_ways_and_the_engine_outlives_lua(void **state) {
    host game = start(*state);
    assert_ptr_equal(ear_lua_check_engine(game.lua, 1), game.engine);
    fixture_run(game.lua, "hum = hero:play('hum')");
    assert_true(mix(game) == 0.5F);
    lua_getglobal(game.lua, "hum");
    ear_instance hum = ear_lua_check_play(game.lua, -1);
    ear_lua_push_play(game.lua, 1, hum);
    assert_true(lua_rawequal(game.lua, -1, -2));
    lua_getglobal(game.lua, "hero");
    assert_int_equal(ear_lua_check_object(game.lua, -1).bits, game.hero.bits);
    fixture_run(game.lua, "require('kit').raises('belongs to the host', audio.pull, audio, 1)");

    lua_close(game.lua);
    assert_true(mix(game) == 0.5F);
    assert_int_equal(ear_stop(game.engine, hum, 0), EAR_OK);
    assert_true(mix(game) == 0);
    ear_destroy(game.engine);
}

static void a_host_that_polls_runs_the_scripts_and_may_destroy_its_engine_first(void **state) {
    host game = start(*state);
    fixture_run(game.lua, "log = require('kit').logged(audio, 'hold', 'open'); audio:play('song')");
    int beats = 0;
    for (int frame = 0; frame < 28; frame++) {
        mix(game);
        ear_notice notices[16];
        size_t count = 0;
        for (; count < 16 && ear_poll_heard(game.engine, &notices[count]); count++) {
            beats += notices[count].type == EAR_NOTICE_BEAT;
        }
        assert_true(ear_lua_run_scripts(game.lua, 1, notices, count));
    }
    assert_int_equal(beats, 6);
    ear_lua_close(game.lua, 1);
    assert_int_equal(lua_gettop(game.lua), 1);
    ear_destroy(game.engine);
    fixture_run(game.lua,
                "local kit = require('kit')\n"
                "kit.equal(table.concat(log, ' '), '+hold -hold:cue_end +open -open:closed')\n"
                "kit.raises('closed engine', hero.play, hero, 'tone')");
    lua_close(game.lua);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(handles_pass_both_ways_and_the_engine_outlives_lua),
        SANDBOX_TEST(a_host_that_polls_runs_the_scripts_and_may_destroy_its_engine_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
