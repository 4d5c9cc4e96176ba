-- The currencies under the backpack.
-- frames: BackpackTokenFrame

CreateFrame("Frame", "BackpackTokenFrame", UIParent, "BackpackTokenFrameTemplate"):Hide()

-- As many as fit under a backpack of the usual width.
function BackpackTokenFrame.GetMaxTokensWatched() return 3 end
