-- Each case returns work in which an allocation will fail, and a check for afterwards.
local kit = require "kit"

local cases = {}

function cases.opening()
    return kit.open, collectgarbage
end

function cases.calls()
    local audio = kit.open(1)
    local song = assert(audio:play("song", { as = "song" }))
    audio:request_save()
    kit.run(audio, 0.05)
    local object, notices = nil, 0
    local function count_notices()
        for _ in audio:notices() do
            notices = notices + 1
        end
    end
    local function work()
        object = audio:object()
        count_notices()
        audio:save()
        audio:event_files("step")
        audio:command("no such command")
        song:get_timeline_text()
        song:nearest_cue(1)
    end
    local function check()
        assert(audio:play("nope") == nil)
        count_notices()
        kit.equal(notices, 3)
        kit.run(audio, 0.05)
        assert(object or audio:object())
        audio:close()
    end
    return work, check
end

function cases.scripts()
    local audio = kit.open()
    local created, destroyed, reports = 0, 0, 0
    audio:on_error(function() reports = reports + 1 end)
    audio:script("hold", {
        create = function() created = created + 1 end,
        destroy = function() destroyed = destroyed + 1 end,
    })
    audio:play("song", { from_s = 1.95 })
    audio:update()
    audio:pull(4800)
    local function check()
        audio:update()
        kit.equal(#kit.notices(audio, "cue_end"), 1)
        audio:close()
        -- Lua may lack the memory to make a call at all, and that is reported.
        assert(created <= 1 and destroyed <= 1 and created + destroyed + reports == 2)
    end
    return function() audio:update() end, check
end

return cases
