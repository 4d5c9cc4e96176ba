-- flavor: tbc
-- The game's UI builds the names of these strings as it runs.
print(DEFAULT_STAT1_TOOLTIP:format(7):match("7")) --> 7
