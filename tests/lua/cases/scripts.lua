local kit = require "kit"
local equal, near, run = kit.equal, kit.near, kit.run

local cases = {}

---@param log string[]
---@param want string
local function expect(log, want)
    equal(table.concat(log, " "), want)
end

function cases.a_song_creates_and_destroys_each_cue_once_however_the_frames_fall()
    for _, frames in ipairs { 100, 800, 14400, 240000 } do
        local audio <close> = kit.open()
        local log = kit.logged(audio, "tap", "hold", "open")
        audio:play("song")
        for _ = 0, 240000 // frames do
            audio:update()
            audio:pull(frames)
        end
        audio:close()
        expect(log, "+tap +hold -hold:cue_end +open -open:cue_end -tap:play_end")
    end
end

function cases.create_waits_until_the_cue_is_heard_and_says_how_late_it_is()
    local audio <close> = kit.open()
    local lateness = {}
    local function note(cue) lateness[#lateness + 1] = cue.late_s end
    audio:script("hold", { soon = note, create = note })
    audio:calibrate("audio", 0.3)
    local song = assert(audio:play("song"))
    run(audio, 1.2)
    equal(#lateness, 1)
    near(lateness[1], -0.25, 0.051)
    audio:pull(14400)
    audio:update()
    near(lateness[2], 0.2, 0.005)
    run(audio, 1)
    song:seek(1.5)
    run(audio, 0.4)
    near(lateness[3], 0.525, 0.03)
end

function cases.a_seek_and_a_stop_destroy_what_they_leave()
    local audio <close> = kit.open()
    local log = kit.logged(audio, "hold", "open")
    local song = assert(audio:play("song", { from_s = 1.2 }))
    for _, time_s in ipairs { 1.5, 3, 1.1 } do
        run(audio)
        song:seek(time_s)
    end
    run(audio)
    song:stop()
    run(audio)
    audio:close()
    expect(log, "+hold -hold:cue_end +open -open:cue_end +hold -hold:cue_end")
end

function cases.is_finished_is_asked_each_frame_and_ends_an_open_cue()
    for _, command in ipairs { "play song", "music song" } do
        local audio <close> = kit.open()
        local log = {}
        audio:script("open", {
            create = function(cue) cue.asked = 0 end,
            is_finished = function(cue)
                cue.asked = cue.asked + 1
                return cue.asked == 5
            end,
            destroy = function(cue, why) log[#log + 1] = why .. cue.asked end,
        })
        assert(audio:command(command))
        run(audio, 3)
        near(kit.notices(audio, "cue_end")[2].frame / 48000, 2.725, 0.03)
        audio:close()
        expect(log, "finished5")
    end
end

function cases.a_cue_without_length_or_is_finished_lasts_one_frame_and_its_commands_go_at_once()
    local audio <close> = kit.open()
    local log = {}
    audio:script("tap", {
        create = function() audio:play("tone") end,
        destroy = function(cue, why) log[#log + 1] = cue.data .. ":" .. why end,
    })
    audio:play("song", { from_s = 0.49 })
    equal(run(audio, 0.05), 0)
    expect(log, "first:finished")
    equal(string.unpack("f", audio:pull(480), -4), 0.5)
end

function cases.two_plays_have_their_own_cues_and_keep_the_script_they_began_with()
    local audio <close> = kit.open()
    local ended = {}
    audio:script("hold", { destroy = function(cue) ended[#ended + 1] = cue.play end })
    local first, second = audio:play("song", { from_s = 1 }), audio:play("song", { from_s = 1.5 })
    run(audio)
    audio:script("hold", nil)
    run(audio, 1)
    assert(#ended == 2 and ended[1] == second and ended[2] == first)
end

function cases.scripts_swallow_no_notice()
    local function trace(has_scripts)
        local audio <close> = kit.open()
        if has_scripts then
            kit.logged(audio, "tap", "hold")
        end
        audio:play("song")
        audio:play("tone")
        local lines = {}
        for _ = 1, 50 do
            run(audio)
            for notice in audio:heard_notices() do
                lines[#lines + 1] = notice.type .. notice.frame
            end
        end
        assert(#lines > 15)
        return table.concat(lines, " ")
    end
    equal(trace(true), trace(false))
end

function cases.unread_notices_are_bounded_and_counted()
    local audio <close> = kit.open()
    kit.logged(audio, "tap")
    for _ = 1, 5000 do
        audio:play("nope")
    end
    run(audio)
    equal(#kit.notices(audio, "refused"), 4096)
    equal(audio:get_stats().dropped_notices, 5000 - 4096)
end

function cases.any_fault_in_any_function_is_reported_and_stops_nothing()
    local function recurse() return 1 + recurse() end
    ---@type table<string, fun(audio: earshot.Engine)>
    local faults = {
        ["oops"] = function() error("oops") end,
        ["table: "] = function() error({}) end,
        ["yield"] = function() coroutine.yield() end,
        ["close the engine"] = function(audio) audio:close() end,
        ["update the engine"] = function(audio) audio:update() end,
        ["stack overflow"] = function() recurse() end,
    }
    for message, fault in pairs(faults) do
        for _, callback in ipairs { "soon", "create", "is_finished", "destroy" } do
            local audio <close> = kit.open()
            local log, reports, destroyed = kit.logged(audio, "open"), {}, 0
            local script = { destroy = function() destroyed = destroyed + 1 end }
            script[callback] = function() fault(audio) end
            audio:script("hold", script)
            audio:on_error(function(report) reports[#reports + 1] = report end)
            audio:play("song")
            audio:play("hum")
            equal(coroutine.wrap(run)(audio, 3), 0.5)
            equal(#reports, 1)
            local report = reports[1]
            equal(("%s %s %d"):format(report.callback, report.key, report.cue.index), callback .. " hold 1")
            kit.contains(report.message, message)
            kit.contains(report.message, "stack traceback:")
            equal(destroyed, callback == "destroy" and 0 or 1)
            expect(log, "+open")
        end
    end
end

function cases.without_a_working_handler_errors_go_to_standard_error()
    local audio <close> = kit.open()
    audio:script("tap", { create = function() error("first fault") end })
    local function errors()
        audio:play("song", { from_s = 0.45 })
        return kit.fixture.errors_of(function() run(audio) end)
    end
    kit.contains(errors(), "error in create of key 'tap' (cue 0 of song)")
    audio:on_error(function() error("second fault") end)
    local text = errors()
    kit.contains(text, "first fault\nstack traceback:")
    kit.contains(text, "second fault\nstack traceback:")
end

function cases.closing_destroys_every_cue_even_if_one_fails()
    local audio = kit.open()
    local destroyed, reports = 0, 0
    audio:on_error(function() reports = reports + 1 end)
    audio:script("open", {
        destroy = function(cue)
            assert(cue.play:stop())
            destroyed = destroyed + 1
            audio:close()
        end,
    })
    audio:play("song", { from_s = 3 })
    audio:play("song", { from_s = 3 })
    run(audio)
    audio:close()
    assert(destroyed == 2 and reports == 2 and not audio:is_open())
end

return cases
