local earshot = require "earshot"
local kit = require "kit"

---@param definitions string
---@param manual string
return function(definitions, manual)
    local owners = { ["earshot."] = earshot }
    for _, class in ipairs { "Engine", "Play", "Object" } do
        owners[class .. ":"] = debug.getregistry()["earshot." .. class].__index
    end
    for prefix, functions in pairs(owners) do
        for name, value in pairs(functions) do
            if type(value) == "function" then
                assert(definitions:find("function " .. prefix .. name .. "(", 1, true), prefix .. name)
                assert(manual:find("[`:.]" .. name .. "[`( ]"), name .. " is not in the manual")
            end
        end
    end
    for prefix, name in definitions:gmatch "\nfunction (%a+[.:])([%w_]+)" do
        kit.equal(type(owners[prefix][name]), "function")
    end
end
