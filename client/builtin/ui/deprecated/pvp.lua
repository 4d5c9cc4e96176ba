-- The old functions of the battleground's scoreboard.

local NO_SCORE = {
  killingBlows = 0, honorableKills = 0, deaths = 0, honorGained = 0, faction = 0, damageDone = 0, healingDone = 0, rating = 0,
  ratingChange = 0, prematchMMR = 0, mmrChange = 0, honorLevel = 0, stats = {},
}

function GetBattlefieldScore(index)
  local score = C_PvP.GetScoreInfo(index) or NO_SCORE
  return score.name, score.killingBlows, score.honorableKills, score.deaths, score.honorGained, score.faction, score.raceName,
    score.className, score.classToken, score.damageDone, score.healingDone, score.rating, score.ratingChange, score.prematchMMR,
    score.mmrChange, score.talentSpec, score.honorLevel
end

function GetBattlefieldStatData(index, column)
  local stat = (C_PvP.GetScoreInfo(index) or NO_SCORE).stats[column]
  return stat and stat.pvpStatValue or 0
end
