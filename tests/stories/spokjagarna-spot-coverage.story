# Spökjägarna on readers that see only a patch of each place. The clue boards have no readers.
game spokjagarna
seats red blue
coverage spot

story A clue that is taken to a board is not asked for again
given red.at shed
given shed.clues book chain
tap red take book
expect table chore
hand book shed red.board
expect table ready
expect red.clues book

story Either of two like clues may be the one that is taken
given red.at shed
given shed.clues book book chain
tap red take book
# Both are picked up, and the one that a hand would have taken first is left in the shed.
lift book shed
lift book shed
put book red.board
put book shed
wait 2s
expect table ready
expect shed.clues book chain

story Clues are spread out on the shed, and one is taken from off the mark
given red.at shed
given shed.clues book chain
lift book shed
lift chain shed
wait 1min
expect table ready
restart
tap red take chain
expect table ready
expect red.clues chain
expect shed.clues book

story A figure that stands off the mark is asked for
given red.at shed
lift red shed
wait 3s
expect table waiting
put red shed
wait 2s
expect table ready
