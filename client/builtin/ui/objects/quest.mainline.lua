-- A quest, named by its ID.
local private = ...

QuestEventListener = private.CreateDataWaiter("QUEST_DATA_LOAD_RESULT",
  function(id) return C_QuestLog.GetTitleForQuestID(id) ~= nil end,
  function(id) C_QuestLog.RequestLoadQuestByID(id) end)

QuestMixin = {}

function QuestMixin:GetID() return self.questID end
function QuestMixin:GetQuestLogIndex() return C_QuestLog.GetLogIndexForQuestID(self.questID) end
function QuestMixin:IsComplete() return C_QuestLog.IsComplete(self.questID) end

function QuestMixin:Init(id)
  self.questID, self.title, self.requiredMoney = id, "", 0
  QuestEventListener:AddCallback(id, function() self.title = QuestUtils_GetQuestName(id) end)
end

QuestCache = { objects = {} }

-- A quest in the log also has the fields of its entry there.
function QuestCache:Get(id)
  local quest = GetOrCreateTableEntryByCallback(self.objects, id, GenerateClosure(CreateAndInitFromMixin, QuestMixin))
  local index = quest:GetQuestLogIndex()
  return Mixin(quest, index and C_QuestLog.GetInfo(index) or {})
end
