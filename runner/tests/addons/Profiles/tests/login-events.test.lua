local t = require("wowlua:test")
local mock = require("wowlua:mock")
t.config({ profile = "smoke", lifecycle = "manual" })

t.test("the settings come before the login, and the character's data after it", function()
  local heard, frame = {}, CreateFrame("Frame")
  local events = {
    "UPDATE_BINDINGS",
    "EDIT_MODE_LAYOUTS_UPDATED",
    "PLAYER_LOGIN",
    "PLAYER_ENTERING_WORLD",
    "SETTINGS_LOADED",
    "BAG_UPDATE",
    "BAG_UPDATE_DELAYED",
    "QUEST_LOG_UPDATE",
    "FIRST_FRAME_RENDERED",
  }
  for _, event in ipairs(events) do frame:RegisterEvent(event) end
  frame:SetScript("OnEvent", function(_, event) table.insert(heard, event) end)
  mock.login()
  t.expect(heard).toEqual(events)
end)

t.test("the game has run for a while, and the calendar has not moved for that", function()
  t.expect({ GetTime(), date("%H:%M") }).toEqual({ 20000, "12:00" })
end)

t.test("the news of a bag does not interrupt the code that changed it", function()
  local heard, frame = 0, CreateFrame("Frame")
  frame:RegisterEvent("BAG_UPDATE")
  frame:SetScript("OnEvent", function() heard = heard + 1 end)
  mock.setBag(1, { slots = 6 })
  t.expect(heard).toBe(0)
  mock.advanceTime(0.1)
  t.expect(heard).toBe(1)
end)
