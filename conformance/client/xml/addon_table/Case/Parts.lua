local _, own = ...
own.Greeter = { word = "own" }
own.Deep = { Sized = { size = 3 } }
own.limit = 5

function own.Note(frame)
  frame.wasShown = true
end

Greeter = { word = "global" }
