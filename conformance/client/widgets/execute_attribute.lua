-- The function gets the arguments alone, of whatever type.
local frame = CreateFrame("Frame")
frame:SetAttribute("act", function(first, second) return first == frame, second end)
print(frame:ExecuteAttribute("act", frame, false)) --> true true false
print(frame:ExecuteAttribute("other"))             --> false
