-- The currencies under the backpack.
-- frames: BackpackTokenFrame

local tokens = CreateFrame("Frame", "BackpackTokenFrame", UIParent, "BackpackTokenFrameTemplate")
tokens:Hide()

-- As many as fit under a backpack of the usual width.
tokens.GetMaxTokensWatched = function() return 3 end
