# Hands at a table with readers under the rooms and the gate only, and at one with none.
game finders-creepers
seats casey ruth
table rooms

story A walk needs no word
hand casey gate bathroom
expect actions 1
expect table ready

story A tile that is lifted and put back was not collected
given casey.at hallway
given hallway.flipped net
lift net hallway
wait 5s
expect table asking
put net hallway
wait 2s
expect table ready
expect actions 3

story A tap answers the question
given casey.at hallway
given hallway.flipped net
hand net hallway casey.tray
tap casey collect net
expect actions 2
expect table ready

story A chore to a tray is done once the tile has left
given casey.at hallway
given hallway.flipped net
tap casey collect net
expect table chore
lift net hallway
wait 2s
expect table ready

story A collected tile can be put back
given casey.at hallway
given hallway.flipped net
hand net hallway casey.tray
tap casey confirm
hand net casey.tray hallway
expect actions 3
expect table ready

story The table asks about a face-down tile without naming it
given casey.at hallway
given hallway.stack net torch
hand net hallway casey.tray
expect table asking
expect says top tile
tap casey confirm
expect casey.tray net
expect actions 2
expect table ready

story After a tap, the tile that leaves is the top one
given casey.at hallway
given hallway.stack net torch
tap casey collect top
hand torch hallway casey.tray
expect casey.tray torch
expect table ready

story When the whole stack is lifted, the player says which tile was on top
given casey.at hallway
given hallway.stack net torch
tap casey collect top
lift net hallway
lift torch hallway
wait 2s
expect casey.tray none
tap casey drawn torch
put net hallway
put torch casey.tray
wait 2s
expect casey.tray torch
expect table ready

story A haunted top tile is guided back
given casey.at hallway
given hallway.stack haunted
tap casey collect top
hand haunted hallway casey.tray
expect hallway.flipped haunted
expect table chore
hand haunted casey.tray hallway
expect table ready

story A face-down tile cannot go back once seen
given casey.at hallway
given hallway.stack net
tap casey collect top
hand net hallway casey.tray
hand net casey.tray hallway
expect table fault already-revealed

story A tile from another room is not asked about
given attic.flipped net
hand net attic casey.tray
expect table waiting
expect actions 3

story A swap is asked about once both tiles have moved
given casey.at hallway
given casey.tray net net torch torch
given hallway.flipped holy
hand holy hallway casey.tray
expect table waiting
hand net casey.tray hallway
expect table asking
tap casey confirm
expect casey.tray net torch torch holy
expect table ready

story The tile given is told from its twin in the discard pile
given casey.at hallway
given casey.tray net net torch torch
given ruth.tray net
given discard net
given hallway.stack holy
tap casey swap-top
hand holy hallway casey.tray
hand net casey.tray hallway
expect casey.tray net torch torch holy
expect discard net
expect table ready

story A catch is a tap, and leaves no chore
given casey.at attic
given casey.tray spell-book net torch
given attic.monster harper-the-hag
tap casey catch harper-the-hag
expect table ready

story A refill is read as it arrives
given casey.at cellar
given casey.tray net
given discard net net torch torch holy
tap casey search
hand net discard cellar
hand torch discard cellar
hand holy discard cellar
hand net discard cellar
expect cellar.flipped net net torch holy
expect discard torch
expect casey.tray net
expect table ready

story The Haunted Object from the die is a chore until it arrives
given casey.at kitchen
given side haunted
dice haunted blank blank
tap casey end-turn
hand casey kitchen gate
expect table chore
hand haunted side kitchen
expect table ready

story A reward is asked about
given phase reward
given attic.flipped net
hand net attic casey.tray
expect table asking
tap casey confirm
expect casey.tray net

story A step into a room whose reader is dead is asked about
given actions 1
unplug hallway
wait 10s
hand casey gate hallway
expect table asking
tap casey confirm
expect casey.at hallway

story With no readers, taps play a whole turn
table none
given hallway.stack unknown unknown unknown
tap casey move hallway
tap casey collect top
tap casey drawn net
tap casey search
tap casey flipped haunted
tap casey flipped torch
expect hallway.flipped haunted torch
expect casey.tray net
dice blank blank blank
tap casey end-turn
expect casey.at gate
expect table ready

story A tap is believed, even against the stack, so that no refusal gives a stack away
table none
given casey.at hallway
given hallway.stack net
given attic.stack torch
tap casey collect top
tap casey drawn holy
expect refused not-here
tap casey drawn torch
expect casey.tray torch
expect attic.stack net

story Two ways to one decision are one question
given casey.at library
given library.flipped spell-book
hand casey library parlour
lift spell-book library
hand casey parlour library
wait 5s
expect table asking
tap casey confirm
expect casey.tray spell-book
expect actions 2

story A tapped chip does not commit a room that the figurine only slid through
given casey.gear 1
given graveyard.flipped net
lift net graveyard
hand casey gate graveyard
hand casey graveyard cellar
tap casey gear graveyard net
expect casey.at cellar
expect casey.tray net
expect actions 1
