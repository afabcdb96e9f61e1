local earshot = require "earshot"
local kit = require "kit"
local equal, near, run = kit.equal, kit.near, kit.run

local cases = {}

function cases.a_play_sounds_from_its_frame_and_its_notices_name_it()
    local audio <close> = kit.open()
    local hero = assert(audio:object())
    local play = assert(hero:play("tone", { frame = 1000, as = "beep" }))
    audio:update()
    local samples = audio:pull(2000 + audio:pull_delay_frames())
    local first = 1 + 8 * (1000 + audio:pull_delay_frames())
    equal(string.unpack("f", samples, first - 8), 0)
    equal(string.unpack("f", samples, first), 0.5)
    local start = kit.notices(audio, "start")[1]
    equal(({ [play] = "mine" })[start.play], "mine")
    equal(start.object, hero)
    equal(("%s %s %s %d"):format(start.event, start.as, start.file, start.frame), "tone beep half.wav 1000")
    run(audio, 0.6)
    equal(kit.notices(audio, "end")[1].reason, "finished")
    equal(select(3, play:stop()), "stale")
end

function cases.the_options_of_a_play_are_heard()
    local audio <close> = kit.open()
    local play = assert(audio:play(7, { volume_db = -20, loop = true, fade_s = 0.2, shape = "linear" }))
    near(run(audio), 0.025)
    near(run(audio, 1), 0.05)
    assert(play:tune { volume_db = -6.0206, pitch_st = 12 })
    near(run(audio), 0.25)
    near(play:get_position().speed, 2)
    assert(play:release { sync = "now" })
    equal(run(audio, 0.5), 0)
end

function cases.each_kind_of_target_is_paused_resumed_and_stopped()
    local audio <close> = kit.open()
    local hero = assert(audio:object())
    for _, target in ipairs { "hum", "mine", hero, { bus = "sfx" }, { event = "hum", on = hero }, { as = "mine" } } do
        audio:play("hum", { on = hero, as = "mine" })
        audio:play("drone")
        equal(run(audio), 0.5)
        assert(audio:pause(target))
        equal(run(audio), 0)
        assert(audio:resume(target))
        equal(run(audio), 0.5)
        assert(audio:stop(target, { fade_s = 0.2 }))
        near(run(audio), 0.25, 0.02)
        equal(run(audio, 0.2), 0)
    end
    equal(audio:get_stats().instances, 6)
end

function cases.switches_and_parameters_are_heard_and_read_back()
    local audio <close> = kit.open()
    local hero = assert(audio:object("hero"))
    assert(audio:command "set surface=grass on=hero")
    equal(hero:get_switch("surface"), "grass")
    equal(audio:get_switch("surface"), "dirt")
    equal(audio:get_switch("shoes"), nil)
    equal(audio:get_switch("language"), "en")
    hero:play("step")
    equal(run(audio), 0.25)
    hero:stop()
    assert(hero:unset("surface"))
    equal(hero:get_switch("surface"), "dirt")
    assert(hero:set("threat", 0.25))
    hero:play("drone")
    near(run(audio), 0.125)
    equal(hero:get_parameter("threat"), 0.25)
    equal(audio:get_parameter("threat"), 0)
end

function cases.what_the_project_sets_and_starts_is_seen()
    local audio <close> = kit.open()
    audio:play("grass")
    run(audio)
    equal(audio:get_switch("surface"), "grass")
    equal(kit.notices(audio, "start")[1].as, earshot.id("inner"))
    assert(audio:stop("inner"))
    equal(run(audio), 0)
    assert(audio:signal("button.ok"))
    equal(run(audio), 0.5)
end

function cases.objects_and_the_listener_move()
    local audio <close> = kit.open()
    local bee = assert(audio:object())
    assert(bee:move({ 2, 0, 0 }, { forward = { 1, 0, 0 }, velocity = { 0, 0, 0 } }))
    bee:play("near")
    local left, right = run(audio)
    assert(right > 0.1 and left < 0.01)
    assert(audio:set_listener({ x = 4, y = 0, z = 0 }, { up = { 0, 1, 0 } }))
    near(run(audio), right)
    assert(bee:occlude(1))
    near(run(audio, 1), right * 10 ^ (-12 / 20), 0.01)
    assert(audio:set_mono(true))
    equal(run(audio))
    assert(audio:get_mono())
    assert(bee:remove())
    equal(run(audio), 0)
    equal(select(3, bee:play("tone")), "stale")
end

function cases.the_mix_is_set_metered_saved_and_restored()
    local audio <close> = kit.open()
    assert(audio:music("hum", { fade_s = 0 }))
    assert(audio:set_volume("sfx", 0.5))
    assert(audio:set_snapshot("menu", true, { fade_s = 0 }))
    near(run(audio, 2), 0.0125)
    near(audio:get_meter("sfx").rms.left, 0.0125, 0.002)
    assert(audio:request_save("options"))
    run(audio)
    local options = assert(kit.notices(audio, "saved")[1].data)

    local later <close> = kit.open()
    assert(later:restore(options))
    equal(later:get_volume("sfx"), 0.5)
    equal(later:get_snapshot("menu"), false)
    assert(later:restore(assert(audio:save())))
    near(run(later, 2), 0.0125)
    equal(select(3, later:restore(options:sub(1, -2))), "damaged")
end

function cases.media_is_loaded_and_explained()
    local audio <close> = kit.open()
    assert(audio:has_event("tone") and not audio:has_event("nope") and not audio:is_ready("tone"))
    assert(audio:load("tone") and audio:load("surface=grass"))
    run(audio)
    equal(#kit.notices(audio, "loaded"), 2)
    assert(audio:is_ready("tone"))
    local file, holder = audio:event_files("tone")[1], audio:file_holders("half.wav")[1]
    assert(file.path == "half.wav" and file.resident and not file.streams)
    assert(holder.type == "event" and holder.what == "tone" and holder.count == 1)
    assert(audio:report())
    run(audio)
    equal(kit.notices(audio, "report")[1].bytes, audio:get_stats().media_bytes)
    assert(audio:unload("tone"))
    run(audio)
    equal(#audio:file_holders("half.wav"), 0)
end

function cases.failures_are_results()
    local audio <close> = kit.open(1)
    local play, message, code = audio:play("nope")
    assert(play == nil and code == "unknown")
    kit.contains(assert(message), "nope")
    equal(kit.notices(audio, "refused")[1].id, earshot.id("nope"))
    kit.contains(select(2, audio:set("surface", "lava")), "surface=lava")
    kit.contains(select(2, audio:command "ploy tone"), "ploy")
    assert(audio:object())
    equal(select(3, audio:object()), "full")
    equal(select(3, earshot.open { bank = kit.fixture.bank .. ".missing" }), "read")
    equal(select(3, earshot.open { bank_data = ("x"):rep(4096) }), "not_a_bank")
end

function cases.misuse_names_the_argument_and_changes_nothing()
    local audio <close>, other = kit.open(), kit.open()
    local names = { audio = audio, hero = audio:object(), stranger = other:object(), earshot = earshot }
    for code, message in pairs {
        ["audio:play()"] = "#1 to 'play' (string expected, got nil)",
        ["audio.play('tone')"] = "earshot.Engine expected, got string",
        ["audio:play('to\\0ne')"] = "#1 to 'play' (string contains zeros)",
        ["audio:play('tone', {volume = 1})"] = "#2 to 'play' (unknown field 'volume'; expected 'on',",
        ["audio:play('tone', {pitch_st = 0/0})"] = "field 'pitch_st'",
        ["audio:play('tone', {loop = 1})"] = "field 'loop': boolean expected",
        ["audio:play('tone', {sync = 'end'})"] = "expected 'now', 'beat', 'bar'",
        ["audio:play('tone', {distance = {5, 1}})"] = "field 'distance'",
        ["audio:play('tone', {on = stranger})"] = "field 'on': it belongs to another engine",
        ["audio:play('tone', hero)"] = "table expected, got earshot.Object",
        ["audio:stop()"] = "#1 to 'stop'",
        ["audio:stop({})"] = "a target needs",
        ["audio:set('threat', 'high')"] = "a parameter takes a number",
        ["audio:set_volume('sfx', 3)"] = "#2 to 'set_volume' (3.0 is not from 0.0 to 2.0)",
        ["audio:pull(-1)"] = "#1 to 'pull'",
        ["audio:global():remove()"] = "calling 'remove' on bad self",
        ["audio:script('Q', {is_finshed = earshot.id})"] = "unknown field 'is_finshed'",
        ["hero:move({1, 2})"] = "#1 to 'move' (field 'z': number expected",
        ["earshot.open({})"] = "field 'bank': string expected",
        ["earshot.estimate_offset({}, 1)"] = "#1 to 'estimate_offset'",
    } do
        kit.raises(message, assert(load(code, "=case", "t", names)))
    end
    equal(run(audio), 0)
    equal(audio:notices()(audio), nil)
end

return cases
