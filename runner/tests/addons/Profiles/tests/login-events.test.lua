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
