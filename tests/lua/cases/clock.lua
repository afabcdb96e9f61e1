local earshot = require "earshot"
local kit = require "kit"
local equal, near, run = kit.equal, kit.near, kit.run

local cases = {}

function cases.the_three_times_follow_the_offsets()
    local audio <close> = kit.open()
    assert(audio:calibrate("audio", 0.2) and audio:calibrate("video", 0.05))
    local song = assert(audio:play("song"))
    run(audio, 1)
    near(audio:get_offset("audio"), 0.2)
    near(audio:get_time("mixed") - audio:get_time(), 0.2)
    near(audio:get_time("draw") - audio:get_time("heard"), 0.05)
    local position = song:get_position()
    near(position.song_s, 0.8, 0.005)
    equal(("%s %d:%d/%d"):format(position.status, position.bar, position.beat, position.beats_per_bar), "playing 1:2/4")
    near(song:song_time_of_input(audio:now() - 0.1), position.song_s - 0.1)
    local last
    for notice in audio:heard_notices() do
        last = notice
    end
    equal(last.key, "hold")
    near(last.late_s, -0.2, 0.005)
end

function cases.a_cue_is_found_added_finished_and_written()
    local audio <close> = kit.open()
    local song = assert(audio:play("song"))
    run(audio)
    local match = assert(song:nearest_cue(0.9))
    equal(match.key, "hold")
    near(match.error_s, -0.1)
    equal(assert(song:nearest_cue(0.9, "tap")).data, "first")
    equal(select(3, song:nearest_cue(0, "none")), "unknown")
    equal(song:add_cue(0.2, { key = "new", data = "é", is_open = true }), 3)
    run(audio, 0.2)
    equal(kit.notices(audio, "cue")[1].data, "é")
    assert(song:finish(3))
    run(audio)
    equal(kit.notices(audio, "cue_end")[1].key, "new")
    kit.contains(assert(song:get_timeline_text()), "length: open")
end

function cases.taps_give_an_offset()
    local taps_s = {}
    for beat = 1, 16 do
        taps_s[beat] = beat * 0.5 + 0.04 + beat % 2 * 0.002
    end
    local estimate = earshot.estimate_offset(taps_s, 0.5)
    near(estimate.offset_s, 0.041)
    assert(estimate.is_reliable)
end

function cases.a_host_that_pulls_reports_what_was_heard()
    local audio <close> = assert(earshot.open { bank = kit.fixture.bank, output = "pull" })
    equal(#audio:pull(48000), 48000 * 8)
    audio:report_output(24000, audio:now())
    local heard_s = audio:get_time()
    assert(heard_s > 0.49 and heard_s <= audio:get_time("mixed"))
end

function cases.without_a_device_the_game_goes_on()
    local audio <close> = assert(earshot.open { bank = kit.fixture.bank, device = "gone" })
    equal(type(earshot.devices()), "table")
    audio:choose_device(nil)
    equal(audio:get_device(), nil)
    assert(audio:save("options"))
    kit.raises("needs the output", audio.pull, audio, 1)
end

return cases
