-- What the cases share. Their project is in ../fixture.c.
local earshot = require "earshot"

local kit = {}

---@type {bank: string, errors_of: fun(work: function): string}
kit.fixture = require "fixture"

---@param objects? integer
---@return earshot.Engine
function kit.open(objects)
    return assert(earshot.open { bank = kit.fixture.bank, output = "offline", objects = objects })
end

function kit.equal(got, want)
    if got ~= want then
        error(("got %s, not %s"):format(got, want), 2)
    end
end

---@param got number?
---@param want number
---@param within? number
function kit.near(got, want, within)
    local is_near = got and math.abs(got - want) <= (within or 0.001)
    if not is_near then
        error(("got %s, not about %s"):format(got, want), 2)
    end
end

---@param text string
---@param part string
function kit.contains(text, part)
    if not text:find(part, 1, true) then
        error(("%q is not in %q"):format(part, text), 2)
    end
end

---@param part string of the error's message
---@param work function
function kit.raises(part, work, ...)
    local has_passed, message = pcall(work, ...)
    assert(not has_passed, "no error, where one was expected: " .. part)
    kit.contains(message, part)
end

---Plays on in frames of 50 ms, and returns the last samples.
---@param audio earshot.Engine
---@param time_s? number
---@return number left, number right
function kit.run(audio, time_s)
    local samples = ""
    audio:update()
    for _ = 1, math.floor((time_s or 0.1) * 20 + 0.5) do
        samples = audio:pull(2400)
        audio:update()
    end
    local left, right = string.unpack("ff", samples, -8)
    return left, right
end

---Empties the queue, and returns the notices of one type.
---@param audio earshot.Engine
---@param wanted earshot.NoticeType
---@return earshot.Notice[]
function kit.notices(audio, wanted)
    local found = {}
    for notice in audio:notices() do
        if notice.type == wanted then
            found[#found + 1] = notice
        end
    end
    return found
end

---Gives keys a script that never finishes, and logs "+KEY" and "-KEY:WHY".
---@param audio earshot.Engine
---@param ... string
---@return string[]
function kit.logged(audio, ...)
    local log = {}
    for _, key in ipairs { ... } do
        audio:script(key, {
            create = function() log[#log + 1] = "+" .. key end,
            is_finished = function() return false end,
            destroy = function(_, why) log[#log + 1] = "-" .. key .. ":" .. why end,
        })
    end
    return log
end

return kit
