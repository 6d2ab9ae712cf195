# The table never asks for one particular face-down piece, since players see only backs.
game finders-creepers
seats casey ruth diego

story Two face-down tiles that come back to each other's rooms are accepted there
seats casey ruth
given attic.stack net torch
given bedroom.stack spell-book silver-stake
lift net attic
lift spell-book bedroom
wait 3s
put net bedroom
put spell-book attic
wait 5s
expect table ready
expect actions 3
expect attic.stack spell-book torch

story Three rooms' tiles that go round in a ring are accepted
given attic.stack net
given bedroom.stack torch
given kitchen.stack holy
lift net attic
lift torch bedroom
lift holy kitchen
wait 3s
put net bedroom
put torch kitchen
put holy attic
wait 5s
expect table ready
expect attic.stack holy
expect bedroom.stack net

story An exchange made one tile at a time is accepted, and survives a restart
given attic.stack net
given bedroom.stack torch
hand net attic bedroom
expect table fault
hand torch bedroom attic
expect table ready
restart
expect table ready
expect attic.stack torch

story Tiles of one kind that change rooms are accepted
given attic.stack net
given bedroom.stack net
lift net attic
lift net bedroom
wait 3s
put net attic
put net bedroom
wait 5s
expect table ready

story An exchange leaves the walk before it open to a takeback
given attic.stack net
given bedroom.stack torch
hand casey gate cellar
hand net attic bedroom
hand torch bedroom attic
hand casey cellar gate
expect actions 3
expect table ready

story An exchange is accepted with no tray readers and no phones
table rooms
variant no-phones
given attic.stack net
given bedroom.stack haunted
hand net attic bedroom
hand haunted bedroom attic
expect table ready
expect attic.stack haunted

story An exchange is accepted while the dice wait for a Holy Object
given ruth.tray holy
given attic.stack net
given bedroom.stack torch
dice blank run blank
tap casey end-turn
hand net attic bedroom
hand torch bedroom attic
expect phase cancel
expect attic.stack torch

story An exchange is accepted after a power cut
given attic.stack net
given bedroom.stack torch
lift net attic
lift torch bedroom
put net bedroom
put torch attic
outage
wait 5s
expect table ready

story A Search turns up the tile that came by an exchange
given casey.at attic
given attic.stack net
given bedroom.stack torch
hand net attic bedroom
hand torch bedroom attic
tap casey search
expect attic.flipped torch

story A Haunted top tile in a reward goes back to the bottom
given attic.stack haunted net
given phase escape
race ruth=1
hand haunted attic ruth.tray
expect says bottom
hand haunted ruth.tray attic
hand net attic ruth.tray
expect ruth.tray net
expect attic.stack haunted

story Clue tokens on each other's circles are swapped back, since a player may know them
game spokjagarna
seats red blue green
given clue-1.token ghost
given clue-2.token knife
lift ghost clue-1
lift knife clue-2
wait 1s
put ghost clue-2
put knife clue-1
wait 3s
expect says swap
lift ghost clue-2
lift knife clue-1
wait 1s
put ghost clue-1
put knife clue-2
wait 3s
expect table ready
expect clue-1.token ghost

story An exchange with the player's own room costs no action
given casey.at attic
given attic.stack net
given bedroom.stack torch
hand net attic bedroom
hand torch bedroom attic
expect table ready
expect actions 3

story Any tile of the stack will do to put the counts right
given attic.stack net holy
given bedroom.stack torch silver-stake
hand net attic bedroom
hand silver-stake bedroom attic
expect table ready

story An exchange during a reward takes none of its tiles
given attic.stack net
given bedroom.stack torch
given phase escape
race ruth=1
hand net attic bedroom
hand torch bedroom attic
expect ruth.tray none
expect attic.stack torch

story An exchange stands after an Undo of the step before it
given casey.at cellar
given attic.stack net
given bedroom.stack torch
tap casey scan
hand net attic bedroom
hand torch bedroom attic
host undo
wait 5s
expect actions 3
expect table ready

story An exchange made during a pause is accepted
given attic.stack net
given bedroom.stack torch
host pause
hand net attic bedroom
hand torch bedroom attic
host resume
wait 5s
expect table ready

story An exchange is accepted in a computer player's turn
given attic.stack net
given bedroom.stack torch
host bot casey 1
wait 5s
hand net attic bedroom
hand torch bedroom attic
expect attic.stack torch
