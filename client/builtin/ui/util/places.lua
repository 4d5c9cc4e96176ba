-- Maps, difficulties and quests.

MapUtil = {}

-- The map, then each map around it.
local function lineage(id)
  local maps, info = {}, C_Map.GetMapInfo(id)
  while info do
    maps[#maps + 1], info = info, (info.parentMapID or 0) > 0 and C_Map.GetMapInfo(info.parentMapID)
  end
  return maps
end

function MapUtil.GetMapParentInfo(id, mapType, outermost)
  local fitting = tFilter(lineage(id), function(info) return info.mapType == mapType end, true)
  return fitting[outermost and #fitting or 1]
end

function MapUtil.IsChildMap(id, ancestor)
  return ContainsIf(lineage(id), function(info) return info.parentMapID == ancestor end)
end

function MapUtil.IsMapTypeZone(id)
  local info = C_Map.GetMapInfo(id)
  return info and info.mapType == Enum.UIMapType.Zone
end

function MapUtil.GetDisplayableMapForPlayer()
  return C_Map.GetBestMapForUnit("player") or C_Map.GetFallbackWorldMapID()
end

DifficultyUtil = {}

function DifficultyUtil.GetDifficultyName(id) return (DifficultyUtil.DifficultyNames or {})[id] or id and (GetDifficultyInfo(id)) end
function DifficultyUtil.IsPrimaryRaid(id) return tContains({ 14, 15, 16, 17 }, id) end
function DifficultyUtil.GetMaxPlayers(id) return (select(10, GetDifficultyInfo(id))) end

function QuestUtils_IsQuestWorldQuest(id) return C_QuestLog.IsWorldQuest ~= nil and C_QuestLog.IsWorldQuest(id) end
function QuestUtils_IsQuestWatched(id) return id and C_QuestLog.GetQuestWatchType(id) ~= nil end
function GetQuestIDFromLogIndex(index) return type(index) == "number" and select(8, GetQuestLogTitle(index)) or nil end

function QuestUtils_GetQuestName(id)
  return (C_QuestLog.GetTitleForQuestID or C_QuestLog.GetQuestInfo)(id) or ""
end
