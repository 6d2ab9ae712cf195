# Hands that do not wait for the table.
game finders-creepers
seats casey ruth

story A push may pass through the room of a Haunted Object that is still to be removed
given cellar.flipped haunted
given parlour.flipped haunted
dice grand-escape blank blank
tap casey end-turn
race casey=1
tap casey done
tap casey banish cellar
hand haunted parlour cellar
lift haunted cellar
wait 1s
put haunted graveyard
wait 2s
expect graveyard.flipped haunted
expect cellar.flipped none
expect table chore
chores
expect table ready

story A catch is not offered while its hunter is in the air
given casey.at cellar
given casey.tray spell-book net torch
given library.monster harper-the-hag
hand spell-book casey.tray discard
hand net casey.tray discard
hand torch casey.tray discard
hand casey cellar graveyard
expect table asking
lift casey graveyard
wait 1s
expect table waiting
tap casey catch harper-the-hag
expect refused table-not-ready
put casey library
wait 2s
tap casey confirm
expect casey.caught harper-the-hag

story A walk that returns to a dead reader is taken back, not paid for twice
given casey.at cellar
hand casey cellar parlour
unplug cellar
wait 5s
hand casey parlour cellar
tap casey confirm
expect casey.at cellar
expect actions 3
expect table ready

story A refill that no reader saw asks for no second tile
given casey.at attic
given casey.tray torch
given discard torch net net spell-book holy
hand torch discard box
dice blank blank discard
tap casey end-turn
hand torch casey.tray discard
dice blank blank blank
tap ruth end-turn
tap casey search
unplug attic
wait 5s
tap casey refill torch
expect says draw 3

story A walk there and back, with a tile in the other hand, is no takeback
given cellar.flipped net
hand casey gate cellar
lift net cellar
hand casey cellar gate
expect table waiting
put net casey.tray
wait 2s
expect table ready
expect casey.tray net
expect casey.at gate
expect actions 0

story If the tile is put back after all, so is the walk
given cellar.flipped net
hand casey gate cellar
lift net cellar
hand casey cellar gate
put net cellar
wait 2s
expect table ready
expect actions 3

story A word for a face-down tile does not vouch for the flipped one beside it
given tower.flipped net
given tower.stack torch
lift net tower
wait 1s
lift torch tower
wait 1s
expect says face-down
tap casey still-there
expect table waiting
expect says net

story Spending a tile that was just collected does not take the collect back
given casey.at cellar
given casey.tray spell-book torch
given cellar.flipped net
given parlour.monster harper-the-hag
hand net cellar casey.tray
hand net casey.tray discard
expect actions 2
hand spell-book casey.tray discard
hand torch casey.tray discard
hand casey cellar parlour
tap casey confirm
expect casey.caught harper-the-hag

story A figurine that was in the air during a push may still slide on after it
given casey.at graveyard
given cellar.flipped haunted
lift casey graveyard
hand haunted cellar parlour
put casey library
wait 1s
hand casey library cellar
expect table ready
expect actions 1

story While the table is wrong, the rules' reason is not given for a position that is not there
hand casey gate bedroom
tap casey search
expect refused table-not-ready

story A hunter who was said to have walked to a dead reader may walk on from it
unplug cellar
wait 5s
hand casey gate cellar
tap casey confirm
hand casey cellar parlour
expect casey.at parlour
expect table ready

story A figurine that slides on just as a push lands has still made one walk
given casey.at graveyard
given attic.flipped haunted
lift casey graveyard
lift haunted attic
put casey gate
put haunted tower
wait 1s
hand casey gate cellar
expect actions 1

story A figurine that catches up with its taps, room by room, takes nothing back
given casey.at bathroom
given hallway.flipped net
tap casey move hallway
tap casey collect net
tap casey move kitchen
hand casey bathroom hallway
wait 2s
expect casey.at kitchen
expect table chore
hand net hallway casey.tray
hand casey hallway kitchen
expect table ready
expect casey.tray net
expect actions 0
