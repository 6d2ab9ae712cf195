# A question stops the timer, can be answered No, and says what the answer gives up.
game finders-creepers
seats casey ruth diego

story A Holy Object that reached the pile in time still cancels when the table's question is answered
given ruth.tray holy
dice grand-escape shuffle blank
tap casey end-turn
wait 5s
hand holy ruth.tray discard
expect table asking
wait 10s
expect phase cancel

story An answer that comes minutes late still cancels the die
rule cancel-seconds 5
given ruth.tray holy
dice grand-escape shuffle blank
tap casey end-turn
hand holy ruth.tray discard
wait 5min
tap ruth cancel shuffle
expect ruth.tray none
expect phase escape

story A question stops the timer after a restart too
given ruth.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
restart
wait 1min
expect phase cancel

story After No the timer runs on, and the Holy Object is sent home
given ruth.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
tap ruth confirm no
wait 16s
expect turn ruth
expect casey.run 1
expect ruth.tray holy
chores
expect table fault
hand holy discard ruth.tray
expect table ready

story With no tray readers, the question stops the timer as well
table rooms
given casey.at cellar
given cellar.flipped net
hand net cellar casey.tray
wait 10s
expect table asking
tap casey end-turn
expect refused table-not-ready
tap casey confirm yes
expect casey.tray net

story Two Holy Objects land in the same scan against one Grand Escape, and one of them counts
given ruth.tray holy
given diego.tray holy
dice grand-escape blank blank
tap casey end-turn
lift holy ruth.tray
lift holy diego.tray
wait 500ms
put holy discard
put holy discard
wait 16s
expect phase actions

story Two Holy Objects 200 ms apart against one Grand Escape, and one of them counts
given ruth.tray holy
given diego.tray holy
dice grand-escape blank blank
tap casey end-turn
lift holy ruth.tray
wait 500ms
put holy discard
lift holy diego.tray
wait 200ms
put holy discard
wait 16s
expect phase actions
expect discard holy

story Two Holy Objects from one tray against one Shuffle, and one is kept
given ruth.tray holy holy
dice blank shuffle blank
tap casey end-turn
lift holy ruth.tray
lift holy ruth.tray
wait 500ms
put holy discard
put holy discard
wait 2s
expect phase actions
expect ruth.tray holy

story Two Holy Objects that land together against two dice cancel both
given ruth.tray holy
given diego.tray holy
dice grand-escape shuffle blank
tap casey end-turn
lift holy ruth.tray
lift holy diego.tray
wait 500ms
put holy discard
put holy discard
wait 2s
expect phase actions
expect discard holy holy

story Removing the Haunted Object early says that it ends the reward
given attic.flipped net torch
given kitchen.flipped haunted
given phase escape
race ruth=1
hand haunted kitchen side
wait 10s
expect table asking
expect says ends reward
tap ruth confirm yes
expect phase actions

story No keeps the reward open, and the Haunted Object goes back
given attic.flipped net torch
given kitchen.flipped haunted
given phase escape
race ruth=1
hand haunted kitchen side
wait 10s
tap ruth confirm no
hand haunted side kitchen
hand net attic ruth.tray
expect phase reward
expect ruth.tray net

story No to a Gear chip keeps the chip
given casey.gear 1
given attic.flipped net
hand net attic casey.tray
expect table asking
tap casey confirm no
expect table fault
hand net casey.tray attic
expect table ready
expect casey.gear 1

story A move that was declined and put back is asked about afresh
given casey.run 1
hand casey gate tower
tap casey confirm no
hand casey tower gate
hand casey gate tower
expect table asking
press confirm
expect casey.at tower

story A Haunted Object that has yet to be brought cannot be said to be there
given casey.at cellar
given side haunted
dice haunted blank blank
tap casey end-turn
hand casey cellar gate
expect table chore
tap casey still-there
expect refused nothing-missing
hand haunted side cellar
expect table ready

story A tile that still lies in its room cannot be said to be on the tray
given casey.at cellar
given cellar.flipped net
tap casey collect net
tap casey still-there
expect refused nothing-missing
hand net cellar casey.tray
expect table ready

story Another player's pass leaves the question open
given ruth.tray holy
given diego.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
tap diego pass
wait 1min
expect table asking

story No to a Catch costs nothing, and the gear goes back
given casey.at cellar
given casey.tray spell-book fire-extinguisher net
given cellar.monster abby-stabby
hand spell-book casey.tray discard
hand fire-extinguisher casey.tray discard
hand net casey.tray discard
tap casey confirm no
expect table fault
hand net discard casey.tray
hand spell-book discard casey.tray
hand fire-extinguisher discard casey.tray
expect table ready
expect actions 3

story With no tray readers, No to a lifted tile costs nothing
table rooms
given casey.at cellar
given cellar.flipped net
lift net cellar
wait 10s
tap casey confirm no
put net cellar
wait 2s
expect table ready
expect actions 3

story Another player's cancel does not use up the Holy Object that is being asked about
given ruth.tray holy
given diego.tray holy
dice blank run gear
tap casey end-turn
hand holy ruth.tray discard
tap diego cancel run
wait 20s
expect ruth.tray none
expect casey.gear 0

story Removing one Haunted Object does not make one that is yet to be brought "still there"
given casey.at attic
given side haunted
given kitchen.flipped haunted
given cellar.flipped haunted
dice haunted blank blank
tap casey end-turn
hand casey attic gate
race ruth=1
hand haunted kitchen side
wait 10s
tap ruth confirm yes
expect table chore
tap casey still-there
expect refused nothing-missing
hand haunted side attic
expect table ready
