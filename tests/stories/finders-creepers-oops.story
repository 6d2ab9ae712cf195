# Ruling 24: a Grand Escape that Oops calls cancels the roll, and puts back what it did.
game finders-creepers
seats casey ruth diego
rule real-dice true

story A Grand Escape called by Oops cancels the chips of the same roll
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face gear
tap ruth oops grand-escape
tap casey agree
race ruth=1
tap ruth done
expect casey.run 0
expect casey.gear 0

story A chip that was lost as a third one is not taken back
given casey.run 2
given casey.gear 1
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face gear
tap ruth oops grand-escape
tap casey agree
expect casey.run 2
expect casey.gear 1

story A discarded tile returns to its tray
given casey.tray net torch
tap casey end-turn
tap casey face blank
tap casey face blank
tap casey face discard
hand net casey.tray discard
expect casey.tray torch
tap ruth oops grand-escape
tap casey agree
expect casey.tray net torch
expect discard none
hand net discard casey.tray
expect table ready

story Shuffled monsters go back, and everyone is shown where
given attic.monster un-ted
tap casey end-turn
tap casey face blank
tap casey face shuffle
tap casey face blank
expect attic.monster none
tap ruth oops grand-escape
tap casey agree
expect attic.monster un-ted
expect diego.sees attic=un-ted
wait 31s
race ruth=1
tap ruth done
expect turn ruth
expect phase actions

story Shuffled tombstones are guided back
variant no-phones
given monsters un-ted
given ruth.at kitchen
given attic.monster un-ted
tap casey end-turn
tap casey face blank
tap casey face shuffle
tap casey face blank
hand un-ted attic kitchen
press confirm
tap ruth oops grand-escape
tap casey agree
expect attic.monster un-ted
expect says tombstone kitchen attic
hand un-ted kitchen attic
expect table ready

story A green die that was entered as a Haunted Object is put back too
given casey.at attic
given side haunted
tap casey end-turn
tap casey face haunted
tap casey face blank
tap casey face blank
chores
expect casey.at gate
tap ruth oops grand-escape
tap casey agree
expect casey.at attic
expect attic.flipped none
expect side haunted

story A Holy Object that cancelled a die stays spent
given diego.tray holy
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face gear
tap diego cancel run
tap ruth oops grand-escape
tap casey agree
expect casey.gear 0
expect discard holy

story A chip that the host has taken already is not taken twice
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face blank
host correct set-chips casey run 0
tap ruth oops grand-escape
tap casey agree
expect casey.run 0

story The chips stay if the roller says no
tap casey end-turn
tap casey face blank
tap casey face run
tap casey face gear
tap ruth oops grand-escape
tap casey deny
expect casey.run 1
expect casey.gear 1

story A Shuffle called by Oops cancels nothing
tap casey end-turn
tap casey face blank
tap casey face blank
tap casey face gear
tap ruth oops shuffle
tap casey agree
expect casey.gear 1
