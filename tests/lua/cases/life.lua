local earshot = require "earshot"
local kit = require "kit"
local equal, run = kit.equal, kit.run

local cases = {}

function cases.every_use_after_closing_is_an_error()
    local audio = kit.open()
    local play <close> = assert(audio:play("hum"))
    local object <close> = assert(audio:object())
    local next_notice = audio:notices()
    audio:close()
    audio:close()
    equal(audio:is_open(), false)
    kit.raises("closed engine", next_notice, audio)
    for _, value in ipairs { audio, play, object } do
        for name, method in pairs(debug.getmetatable(value).__index) do
            if name ~= "close" and name ~= "is_open" then
                kit.raises("closed engine", method, value)
            end
        end
    end
end

function cases.leaving_a_scope_stops_a_play_and_removes_an_object()
    local audio <close> = kit.open(1)
    for _ = 1, 3 do
        do
            local object <close> = assert(audio:object())
            local _ <close> = audio:play("hum", { volume_db = -20 })
            object:play("hum")
            kit.near(run(audio), 0.55)
        end
        equal(run(audio), 0)
    end
end

function cases.a_play_goes_on_through_a_reload()
    local audio <close> = kit.open()
    local play = assert(audio:play("hum"))
    local level = run(audio)
    assert(audio:reload())
    run(audio)
    kit.near(run(audio), level)
    assert(play:stop())
end

function cases.a_handle_keeps_its_engine_and_the_engine_its_bank()
    local file <close> = assert(io.open(kit.fixture.bank, "rb"))
    local audio = assert(earshot.open { bank_data = file:read("a"), output = "offline" })
    collectgarbage()
    audio:play("hum")
    equal(run(audio), 0.5)
    local play = assert(kit.open():play("hum"))
    collectgarbage()
    collectgarbage()
    assert(play:stop())
    assert(play ~= kit.notices(audio, "start")[1].play)
end

function cases.collecting_an_engine_destroys_its_cues()
    local function abandon()
        local audio = kit.open()
        local log = kit.logged(audio, "hold")
        audio:play("song", { from_s = 1 })
        run(audio)
        return log
    end
    local log = abandon()
    collectgarbage()
    equal(table.concat(log, " "), "+hold -hold:closed")
end

function cases.a_finalizer_may_close_the_engine_in_the_middle_of_a_call()
    collectgarbage("incremental", 100, 1000)
    for _ = 1, 20 do
        local audio = kit.open()
        setmetatable({}, { __gc = function() audio:close() end })
        kit.raises("closed engine", function()
            while true do
                equal(audio:event_files("step")[2].path, "quarter.wav")
            end
        end)
    end
end

function cases.options_may_close_the_engine_as_they_are_read()
    local audio = kit.open()
    local options = setmetatable({}, { __index = function() audio:close() end })
    kit.raises("closed engine", audio.play, audio, "tone", options)
end

function cases.made_up_labels_do_not_pile_up()
    local audio <close> = kit.open()
    local function kilobytes_after(first)
        for number = first, first + 40000 do
            audio:stop { as = "label" .. number }
        end
        collectgarbage()
        return collectgarbage("count")
    end
    local before = kilobytes_after(0)
    kilobytes_after(50000)
    assert(kilobytes_after(100000) < before * 1.5)
end

return cases
