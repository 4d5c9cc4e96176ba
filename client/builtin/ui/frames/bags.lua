-- Opening and closing bags. Bag addons hook or replace these.

local function frameOf(bag)
  return bag and _G["ContainerFrame" .. bag + 1]
end

function IsBagOpen(bag) return frameOf(bag) ~= nil and frameOf(bag):IsShown() end
function OpenBag(bag) FunctionUtil.SafeInvokeMethod(frameOf(bag), "Show") end
function CloseBag(bag) FunctionUtil.SafeInvokeMethod(frameOf(bag), "Hide") end
function ToggleBag(bag) if IsBagOpen(bag) then CloseBag(bag) else OpenBag(bag) end end
function OpenBackpack() OpenBag(0) end
function CloseBackpack() CloseBag(0) end
function ToggleBackpack() ToggleBag(0) end
function ToggleAllBags() if IsBagOpen(0) then CloseAllBags() else OpenAllBags() end end

function OpenAllBags()
  for bag = 0, NUM_BAG_SLOTS do
    if bag == 0 or C_Container.GetContainerNumSlots(bag) > 0 then OpenBag(bag) end
  end
end

function CloseAllBags()
  for bag = 0, NUM_BAG_SLOTS do
    CloseBag(bag)
  end
end

function ContainerFrame_GetContainerNumSlots(bag)
  local count = C_Container.GetContainerNumSlots(bag)
  if WOW_PROJECT_ID == WOW_PROJECT_MAINLINE then return count, count end
  return count
end
