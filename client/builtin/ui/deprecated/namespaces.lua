-- Functions that have left a namespace, and that the game's UI puts back.

function C_HousingCatalog.GetFeaturedDecor() return C_HousingCatalog.GetFeaturedSmallProducts() end
function C_LFGInfo.IsPremadeGroupEnabled() return C_LFGList.IsPremadeGroupFinderEnabled() end

function C_LFGList.GetSearchResultMemberInfo(result, index)
  local member = C_LFGList.GetSearchResultPlayerInfo(result, index)
  if not member then return end
  return member.assignedRole, member.classFilename, member.className, member.specName, member.isLeader
end
