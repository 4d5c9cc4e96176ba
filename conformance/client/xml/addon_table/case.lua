-- XML can name what an addon keeps in its own table.
local given = CreateFrame("Frame", nil, nil, "GivenTemplate")
print(given.word, given.seen, given.wasShown, Leaked)     --> own 5 true nil
print(Plain.word, Plain.size, Plain.limit, Plain.renamed) --> global 3 5 own
