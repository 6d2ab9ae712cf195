# The table never chooses for a player. It asks, or leaves the choice open.
game finders-creepers
seats casey ruth diego

# Which die

story A Holy Object against two dice is a question, even when one answer would end the turn
seats casey ruth
given actions 0
given casey.tray net
given ruth.tray holy
dice blank run discard
tap casey end-turn
hand holy ruth.tray discard
expect table asking
expect phase cancel

story The die is named by a tap, and the other die still counts
given casey.tray net
given ruth.tray holy
dice blank run discard
tap casey end-turn
hand holy ruth.tray discard
expect says ruth which die
tap ruth confirm
expect refused which-one
tap ruth cancel run
expect casey.run 0
expect phase discard

story The die is picked with the buttons
given ruth.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
expect table asking
press next
press confirm
expect casey.run 0
expect casey.gear 1
expect ruth.tray none

story Which die is still asked after a restart
given ruth.tray holy
dice haunted shuffle gear
tap casey end-turn
hand holy ruth.tray discard
restart
expect table asking
expect says which die
expect ruth.tray holy

story Which die is asked with real dice too
rule real-dice true
given diego.tray holy
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face gear
hand holy diego.tray discard
expect table asking
expect says diego which die

story A Holy Object that is taken back from the question has cancelled nothing
given ruth.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
hand holy discard ruth.tray
wait 16s
expect ruth.tray holy
expect casey.run 1
expect casey.gear 1

story Two tiles laid down for one Discard are a question
given casey.tray net torch
dice blank blank discard
tap casey end-turn
lift net casey.tray
lift torch casey.tray
wait 500ms
put net discard
put torch discard
wait 2s
expect table asking
expect casey.tray net torch

# The wrong tile in a chore

story The wrong tile in a Collect's chore is not charged as a second Collect
seats casey ruth
given casey.at hallway
given hallway.flipped holy-water-gun silver-stake
tap casey collect holy-water-gun
hand silver-stake hallway casey.tray
expect actions 2

story The wrong tile is asked about, and Yes collects it as well
given casey.at hallway
given hallway.flipped net torch
tap casey collect net
hand torch hallway casey.tray
expect table asking
expect says net
tap casey confirm yes
expect casey.tray net torch
expect actions 1

story No to the wrong tile sends it back, also after a restart
given casey.at hallway
given hallway.flipped net torch
tap casey collect net
hand torch hallway casey.tray
tap casey confirm no
restart
expect table fault
hand torch casey.tray hallway
expect table chore
hand net hallway casey.tray
expect table ready
expect casey.tray net
expect actions 2

story A face-down tile in a flipped tile's chore is not drawn unasked
given casey.at hallway
given hallway.flipped net
given hallway.stack torch
tap casey collect net
hand torch hallway casey.tray
expect casey.tray net
expect actions 2

story The wrong tile in a Gear chip's chore spends no second chip
given casey.gear 2
given attic.flipped net torch
tap casey gear attic net
hand torch attic casey.tray
expect casey.gear 1
expect casey.tray net

story The wrong tile in a reward's chore is not taken as the second
given attic.flipped net torch
given phase escape
race ruth=1
tap ruth take attic net
hand torch attic ruth.tray
expect ruth.tray net

# A walk or a Run

story A Run of three rooms is made by hand and confirmed
variant no-phones
given casey.run 1
given nursery.stack net
hand casey gate nursery
press confirm
expect casey.run 0
expect actions 2

story A walk stays a walk unless somebody says otherwise
given casey.run 1
hand casey gate parlour
wait 1min
expect table ready
expect casey.run 1
expect actions 1

story A walk is made a Run by a tap, after a restart
given casey.run 1
hand casey gate parlour
restart
tap casey run parlour
expect casey.run 0
expect actions 2
expect table ready

story A walk is made a Run after a flipped tile was collected there
given casey.run 1
given parlour.flipped net
hand casey gate parlour
hand net parlour casey.tray
expect actions 0
tap casey run parlour
expect casey.run 0
expect casey.tray net
expect actions 1

story A walk is made a Run on a table with no tray readers
table rooms
given casey.run 2
hand casey gate library
tap casey confirm
expect casey.run 1
expect actions 2

story A Scan commits the walk, and Confirm then spends no chip
given casey.run 1
hand casey gate parlour
tap casey scan
press confirm
expect casey.run 1
expect actions 0

story A double press of Confirm spends one chip
given casey.run 2
hand casey gate parlour
press confirm
wait 200ms
press confirm
expect casey.run 1
expect actions 2

story A tap that repeats the hand counts once, and a second tap collects again
given casey.at hallway
given hallway.flipped net net
hand net hallway casey.tray
tap casey collect net
expect casey.tray net
tap casey collect net
expect casey.tray net net
expect actions 1

story A tapped walk can be made a Run as well
given casey.run 1
tap casey move parlour
chores
tap casey run parlour
expect actions 2

story The second of two walks can be made a Run
given casey.run 1
given cellar.flipped net
hand casey gate cellar
hand net cellar casey.tray
hand casey cellar parlour
tap casey run parlour
expect casey.run 0

story The roller's Holy Object against a Discard costs no second tile
given casey.tray holy net
dice blank blank discard
tap casey end-turn
hand holy casey.tray discard
expect casey.tray net
expect turn ruth

story A tile that is discarded early counts once the time to cancel is over
given casey.tray net torch
given ruth.tray holy
dice blank blank discard
tap casey end-turn
hand net casey.tray discard
wait 20s
expect casey.tray torch
expect turn ruth

story Confirm with nothing lit does not pick a die
given ruth.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
press confirm
expect ruth.tray holy

story No to a reward's wrong tile leaves both picks
given attic.flipped net torch
given phase escape
race ruth=1
tap ruth take attic net
hand torch attic ruth.tray
tap ruth confirm no
hand torch ruth.tray attic
hand net attic ruth.tray
hand torch attic ruth.tray
expect ruth.tray net torch
