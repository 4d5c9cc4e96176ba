-- By key, what makes our own version of an object that one of the game's frames has by the end of a login.
local private = ...

private.OwnState = {}

-- The game has given each of its lists a view. Here they stay empty.
function private.OwnState.view(box)
  if box.SetView ~= ScrollBoxBaseMixin.SetView then return nil end
  local view = box.SetDataProvider and CreateScrollBoxListLinearView() or CreateScrollBoxLinearView()
  view:SetScrollBox(box)
  return view
end
