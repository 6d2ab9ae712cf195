# One story or more for each ruling in docs/finders-creepers.md. A story begins after the lobby
# and the deal, and has no glimpses, so rulings 1, 3 and 14 and the rest of ruling 2 are tested in
# tests/games/finders_creepers/test_deal.py and tests/table/.
game finders-creepers
seats casey ruth diego

# A story shuffles from a fixed seed, which sends the attic's monster to the bathroom.
story 2. Everyone sees where the monsters hide, for 30 s
given monsters un-ted
given attic.monster un-ted
dice blank shuffle blank
tap casey end-turn
wait 29s
expect casey.sees bathroom=un-ted
expect diego.sees bathroom=un-ted
wait 2s
expect diego.sees none

story 2. The host may shorten the look
rule reveal-seconds 10
given attic.monster un-ted
dice blank shuffle blank
tap casey end-turn
wait 9s
expect ruth.sees bathroom=un-ted
wait 2s
expect ruth.sees none

story 4. A turn may end with actions unspent
dice blank blank blank
tap casey end-turn
expect turn ruth
expect actions 3

story 4. The third action does not end the turn
hand casey gate nursery
wait 60s
expect actions 0
expect turn casey

story 4. A refused action costs nothing
given casey.at hallway
tap casey collect net
expect refused not-here
tap casey move attic
expect refused too-far
tap ruth move cellar
expect refused not-your-turn
expect actions 3

story 4. Having no actions is said before the distance
given actions 0
tap casey move attic
expect refused no-actions

story 5. A walk goes round a haunted room, and pays for it
given casey.at library
given parlour.flipped haunted
tap casey move cellar
expect actions 1

story 5. A walk that only a haunted room spoils says so
given casey.at hallway
given bathroom.flipped haunted
tap casey move nursery
expect refused haunted
tap casey move attic
expect refused too-far

story 5. A Holy Object leads through a haunted room
given casey.at hallway
given casey.tray holy
given bathroom.flipped haunted
hand casey hallway nursery
expect actions 1
expect casey.tray holy

story 5. A Holy Object is no shield against a scare
given casey.at cellar
given casey.tray holy
given cellar.stack haunted
tap casey search
dice blank blank blank
tap casey end-turn
expect casey.at gate
expect casey.tray holy

story 5. Anyone may leave a haunted room, and standing in one is safe
given casey.at cellar
given ruth.at cellar
given cellar.flipped haunted
hand casey cellar parlour
dice blank blank blank
tap casey end-turn
expect ruth.at cellar
expect casey.at parlour

story 6. Nothing is done at the gate
given casey.tray spell-book net torch
tap casey search
expect refused not-a-room
tap casey scan
expect refused not-a-room
tap casey collect top
expect refused not-a-room
tap casey catch harper-the-hag
expect refused not-a-room

story 6. No Run leads to the gate
given casey.at bedroom
given casey.run 1
tap casey run gate
expect refused not-a-room

story 6. A Haunted Object is pushed round the gate, not across it
given cellar.flipped haunted
hand haunted cellar hallway
expect hallway.flipped haunted
expect actions 0

story 7. A Search that changes nothing is refused
given casey.at cellar
given cellar.flipped net
given discard torch
tap casey search
expect refused nothing-to-search

story 7. An empty room with no discards cannot be searched
given casey.at cellar
tap casey search
expect refused nothing-to-search

story 7. A room with only a Haunted Object is empty
given casey.at cellar
given cellar.flipped haunted
given discard holy
tap casey search
expect cellar.flipped haunted holy
expect discard none

story 7. Whichever four discards arrive are the refill
given casey.at cellar
given discard net net torch holy spell-book silver-stake
tap casey search
expect table chore
hand net discard cellar
hand holy discard cellar
tap casey end-turn
expect refused table-not-ready
hand silver-stake discard cellar
hand net discard cellar
expect table ready
expect cellar.flipped net net holy silver-stake
expect discard torch spell-book
expect actions 2
hand torch discard cellar
expect table fault

story 8. A tap never names a face-down tile
given casey.at cellar
given cellar.stack net
tap casey collect net
expect refused not-here

story 8. The top tile is paid for, then seen
given casey.at cellar
given cellar.stack net torch
tap casey collect top
expect actions 2
expect casey.tray none
hand torch cellar casey.tray
expect casey.tray torch
expect cellar.stack net
expect actions 2
expect table ready

story 8. A haunted top tile goes back flipped, and scares whoever stays
given casey.at cellar
given cellar.stack haunted net
hand haunted cellar casey.tray
expect casey.tray none
expect cellar.flipped haunted
expect cellar.stack net
expect actions 2
expect table chore
hand haunted casey.tray cellar
expect table ready
dice blank blank blank
tap casey end-turn
expect casey.at gate

story 8. A haunted top tile may be reported by a tap, and the chip is spent
given casey.at cellar
given casey.gear 1
given attic.stack haunted
tap casey gear attic top
tap casey drawn haunted
expect attic.flipped haunted
expect casey.gear 0
expect table ready
dice blank blank blank
tap casey end-turn
expect casey.at cellar

story 8. A haunted top tile ends a swap
given casey.at cellar
given casey.tray net net torch torch
given cellar.stack haunted
hand haunted cellar casey.tray
hand haunted casey.tray cellar
expect casey.tray net net torch torch
expect cellar.flipped haunted
expect table ready

story 9. A swap needs a full tray
given casey.at cellar
given casey.tray net
given cellar.flipped torch
tap casey collect torch net
expect refused tray-not-full
hand net casey.tray cellar
expect table fault tray-not-full

story 9. A full tray must swap
given casey.at cellar
given casey.tray net net torch holy
given cellar.flipped spell-book
given cellar.stack torch
tap casey collect spell-book
expect refused tray-full
tap casey collect top
expect refused tray-full
tap casey collect spell-book holy
expect cellar.flipped holy

story 9. Collect may swap for the top of the stack
given casey.at cellar
given casey.tray net net torch torch
given cellar.stack spell-book
hand spell-book cellar casey.tray
expect table waiting
hand spell-book casey.tray cellar
expect table fault already-revealed
hand spell-book cellar casey.tray
hand net casey.tray cellar
expect casey.tray net torch torch spell-book
expect cellar.flipped net
expect actions 2
expect table ready

story 9. A Gear chip swaps only for a flipped tile
given casey.tray net net torch torch
given casey.gear 1
given attic.stack holy
given attic.flipped spell-book
tap casey gear attic top
expect refused tray-full
tap casey gear attic spell-book net
expect attic.flipped net
expect casey.gear 0
expect actions 2

story A chip that is not held cannot be spent
given attic.flipped net
tap casey gear attic net
expect refused no-chip
tap casey run attic
expect refused no-chip

story 10. A catch needs the gear, and a monster at large
given casey.at attic
given casey.tray spell-book net torch
given ruth.caught harper-the-hag
tap casey catch un-ted
expect refused missing-gear
tap casey catch harper-the-hag
expect refused already-caught
expect actions 3

story 10. A miss looks the same whether or not the room hides a monster
given casey.at attic
given casey.tray spell-book net torch
tap casey catch harper-the-hag
expect discard spell-book net torch
expect actions 2
expect casey.sees none
expect ruth.sees none

story 10. Nothing follows the third catch
given casey.at attic
given casey.caught un-ted slim-grimm
given casey.tray spell-book net torch
given attic.monster harper-the-hag
tap casey catch harper-the-hag
tap casey end-turn
expect refused game-over

story 10. When a small set of monsters runs out, most catches win
given monsters harper-the-hag un-ted slim-grimm abby-stabby
given casey.at attic
given ruth.caught un-ted slim-grimm
given diego.caught abby-stabby
given casey.tray spell-book net torch
given attic.monster harper-the-hag
tap casey catch harper-the-hag
expect winner ruth

story 11. A scan that is over stays over, and a new one costs an action
given casey.at graveyard
given cellar.monster un-ted
tap casey scan
wait 11s
restart
expect casey.sees none
tap casey scan
expect casey.sees cellar=un-ted
expect diego.sees none
expect actions 1

story 11. The host may lengthen a scan
rule scan-seconds 20
given casey.at graveyard
given cellar.monster un-ted
given hallway.monster slim-grimm
tap casey scan
wait 19s
expect casey.sees cellar=un-ted
wait 2s
expect casey.sees none

story 12. Expel may push into a haunted room
given attic.flipped haunted
given tower.flipped haunted
hand haunted attic tower
expect tower.flipped haunted haunted
expect attic.flipped none
expect actions 2

story 13. A Run enters a haunted room
given casey.run 1
given attic.flipped haunted
tap casey run attic
expect casey.at attic
expect actions 2

story 13. The host may close haunted rooms to a Run
rule run-into-haunted false
given casey.run 1
given attic.flipped haunted
tap casey run attic
expect refused haunted

story 13. Where haunted rooms are closed to a Run, a Holy Object opens them
rule run-into-haunted false
given casey.run 1
given casey.tray holy
given attic.flipped haunted
tap casey run attic
expect casey.at attic
expect casey.tray holy

story 15. Leaving in time avoids the scare
given casey.at cellar
given ruth.at cellar
given cellar.stack haunted
tap casey search
hand casey cellar parlour
dice blank blank blank
tap casey end-turn
expect casey.at parlour
expect ruth.at cellar

story 15. Expelling it in time avoids the scare, and passes it on
given casey.at cellar
given ruth.at parlour
given cellar.stack haunted
tap casey search
hand haunted cellar parlour
dice blank blank blank
tap casey end-turn
expect casey.at cellar
expect ruth.at gate

story 15. A push scares everyone there but the expeller, and only once
given casey.at tower
given ruth.at tower
given diego.at tower
given attic.flipped haunted
hand haunted attic tower
dice blank blank blank blank blank blank
tap casey end-turn
expect ruth.at gate
expect diego.at gate
chores
tap ruth end-turn
expect casey.at tower

story 15. A push that passes through a room scares nobody there
given ruth.at tower
given attic.flipped haunted
hand haunted attic tower
hand haunted tower nursery
expect actions 1
dice blank blank blank
tap casey end-turn
expect ruth.at tower

story 15. The scare comes before the dice
given casey.at cellar
given cellar.stack haunted
given side haunted
tap casey search
dice haunted blank blank
tap casey end-turn
expect cellar.flipped haunted
expect side haunted

story 15. By default, expelling what you revealed saves you
given casey.at attic
given attic.stack haunted
dice blank blank blank
tap casey search
hand haunted attic tower
tap casey end-turn
expect casey.at attic

story 15. With strict-scares it does not
rule strict-scares true
given casey.at attic
given attic.stack haunted
dice blank blank blank
tap casey search
hand haunted attic tower
tap casey end-turn
expect casey.at gate

story 15. With strict-scares, leaving the room still saves you, and nobody else is scared
rule strict-scares true
given ruth.at attic
given casey.at attic
given attic.stack haunted
dice blank blank blank
tap casey search
hand casey attic library
tap casey end-turn
expect casey.at library
expect ruth.at attic
dice blank blank blank
tap ruth end-turn
expect ruth.at attic

story 16. Nothing happens until every holder has passed
given ruth.tray holy
given diego.tray holy
dice blank run blank
tap casey end-turn
tap casey cancel run
expect refused no-holy
tap ruth pass
expect casey.run 0
expect table ready
tap diego pass
expect casey.run 1
expect turn ruth

story 16. Whoever has passed may still cancel while the window is open
given ruth.tray holy
given diego.tray holy
dice blank run blank
tap casey end-turn
tap ruth pass
tap ruth pass
expect refused no-change
tap ruth cancel run
expect casey.run 0
expect turn ruth

story 16. The window closes after 15 s
given ruth.tray holy
dice blank run blank
tap casey end-turn
wait 14s
expect phase cancel
wait 2s
expect casey.run 1
expect ruth.tray holy

story 16. The host may lengthen the window
rule cancel-seconds 30
given ruth.tray holy
dice blank run blank
tap casey end-turn
wait 29s
expect phase cancel
wait 2s
expect casey.run 1

story 16. Blank dice open no window
given ruth.tray holy
dice blank blank blank
tap casey end-turn
expect turn ruth

story 16. Two Holy Objects cancel two dice
given ruth.tray holy holy holy
dice blank run gear
tap casey end-turn
tap ruth cancel shuffle
expect refused not-showing
tap ruth cancel gear
expect phase cancel
tap ruth cancel run
expect turn ruth
expect discard holy holy
expect casey.run 0

story 16. A player can choose not to be asked about chips
given ruth.tray holy
tap ruth prefer chips skip
dice blank run gear blank run discard
tap casey end-turn
expect turn ruth
tap ruth end-turn
expect phase cancel

story 16. A slow player can choose no time limit
given ruth.tray holy
tap ruth prefer time no-limit
dice blank run blank
tap casey end-turn
wait 600s
expect phase cancel
tap ruth pass
expect casey.run 1

story 16. Choosing not to be asked about chips answers an open window
given ruth.tray holy
dice blank run blank
tap casey end-turn
tap ruth prefer chips skip
expect casey.run 1

story 17. With the green die cancelled, the others apply
given casey.tray holy
dice grand-escape run gear
tap casey end-turn
tap casey cancel grand-escape
expect casey.run 1
expect casey.gear 1
expect turn ruth

story 17. A third Haunted Object from the green die stops the others
given casey.at kitchen
given attic.flipped haunted haunted
given side haunted
dice haunted run gear
tap casey end-turn
expect phase escape
expect casey.at gate
race casey=1
tap casey done
tap casey banish kitchen
expect casey.run 0
expect turn ruth

story 18. The Haunted Object die does nothing at the gate
given side haunted
dice haunted run blank
tap casey end-turn
expect side haunted
expect casey.run 1

story 18. The Haunted Object die does nothing with none to spare
given casey.at kitchen
dice haunted blank blank
tap casey end-turn
expect casey.at kitchen
expect kitchen.flipped none

story 18. The Haunted Object die scares the roller alone, then and later
given casey.at kitchen
given ruth.at kitchen
given side haunted
dice haunted blank blank blank blank blank
tap casey end-turn
chores
tap ruth end-turn
expect casey.at gate
expect ruth.at kitchen

story 19. A third chip of a kind is lost
given casey.gear 2
dice blank run gear
tap casey end-turn
expect casey.gear 2
expect casey.run 1

story 19. The roller chooses what to discard
given casey.tray net torch
dice blank run discard
tap casey end-turn
expect phase discard
expect table asking
expect casey.run 1
tap ruth discard net
expect refused not-your-turn
tap casey discard spell-book
expect refused not-here
tap casey discard torch
expect casey.tray net
expect turn ruth

story 19. An empty tray discards nothing
dice blank blank discard
tap casey end-turn
expect turn ruth

story 20. A shuffle moves the monster
given attic.monster un-ted
dice blank shuffle gear
tap casey end-turn
expect attic.monster none
expect casey.gear 1
expect turn ruth

story 20. A shuffle with no monster in the house does nothing
dice blank shuffle blank
tap casey end-turn
expect turn ruth

story 21. A third Haunted Object brings the turn's scares, and no dice
given casey.at cellar
given ruth.at tower
given cellar.stack haunted
given attic.flipped haunted haunted
hand haunted attic tower
hand haunted cellar casey.tray
expect phase escape
expect casey.at gate
expect ruth.at gate

story 21. Three that are left over start no second escape
given attic.flipped haunted haunted haunted
given casey.at cellar
given cellar.stack net
tap casey search
hand haunted attic tower
expect phase actions

story 22. The race waits for everyone and for the word, and lasts 45 s
given phase escape
tap casey ready
tap ruth ready
tap diego ready
wait 5s
expect phase escape
tap ruth go
expect refused race
tap casey go
wait 47s
expect phase escape
wait 8s
expect turn ruth

story 22. The host may shorten the race
rule race-seconds 20
given phase escape
tap casey ready
tap ruth ready
tap diego ready
tap casey go
wait 22s
expect phase escape
wait 8s
expect turn ruth

story 22. A tie goes to whoever reached the count first
given phase escape
given attic.flipped net
race diego=3 ruth=3
tap ruth take attic net
expect refused not-your-turn
tap diego take attic net
expect diego.tray net

story 22. With no blasts there is no reward, and the current player removes the Haunted Object
given phase escape
given attic.flipped haunted net
given tower.flipped haunted
race casey=0
tap casey take attic net
expect refused reward-taken
tap casey banish tower
expect side haunted
expect turn ruth

story 23. The second tile ends the reward
given phase escape
given attic.flipped net holy haunted
given cellar.stack holy
race ruth=1
tap ruth take attic holy
expect refused not-gear
hand net attic ruth.tray
hand holy cellar ruth.tray
expect ruth.tray net holy
expect turn ruth
expect side haunted
expect table chore

story 23. A haunted top tile goes back face down and does not count
given phase reward
given cellar.stack haunted net
given attic.flipped torch
hand haunted cellar casey.tray
expect table chore
hand haunted casey.tray cellar
expect cellar.stack haunted net
expect table ready
hand torch attic casey.tray
expect phase reward
hand net cellar casey.tray
expect casey.tray net torch
expect turn ruth

story 23. After a haunted top has gone to the bottom, any other tile counts as the top
given phase reward
given cellar.stack haunted net torch
tap casey take cellar top
hand haunted cellar casey.tray
hand haunted casey.tray cellar
tap casey take cellar top
hand torch cellar casey.tray
expect casey.tray torch
expect cellar.stack haunted net
expect table ready

story 23. With no tray reader, putting the haunted top back is all that the table asks
table rooms
given phase reward
given cellar.stack haunted net torch
tap casey take cellar top
lift haunted cellar
wait 5s
put haunted cellar
wait 2s
expect table ready
expect cellar.stack haunted net torch
expect casey.tray none
tap casey take cellar top
hand net cellar casey.tray
expect casey.tray net

story 23. A full tray swaps for its reward
given phase reward
given casey.tray net net torch torch
given attic.flipped spell-book
given cellar.stack holy
hand spell-book attic casey.tray
expect table waiting
hand net casey.tray attic
hand holy cellar casey.tray
hand torch casey.tray cellar
expect casey.tray net torch spell-book holy
expect attic.flipped net
expect cellar.flipped torch
expect turn ruth

story 23. Among several Haunted Objects the winner chooses
given phase reward
given attic.flipped haunted
given tower.flipped haunted
tap casey done
expect table asking
hand haunted tower side
tap casey confirm
expect attic.flipped haunted
expect side haunted
expect table ready

story 24. Real dice are entered one at a time
rule real-dice true
tap casey end-turn
tap casey face run
expect refused no-such-face
tap casey face blank
tap casey face run
expect casey.run 0
tap casey face blank
expect casey.run 1
expect turn ruth

story 24. Oops sets off a missed Shuffle, and the turn is still to come
rule real-dice true
given attic.monster un-ted
tap casey end-turn
tap casey face blank
tap casey face blank
tap casey face blank
tap ruth oops shuffle
tap diego agree
expect refused not-your-turn
tap casey agree
expect attic.monster none
expect turn ruth
expect actions 3
tap ruth oops shuffle
expect refused no-oops

story 24. Oops sets off a missed Grand Escape
rule real-dice true
given oops grand-escape
tap casey oops grand-escape
tap diego agree
race ruth=1
tap ruth done
expect turn casey
expect phase actions

story 24. Oops needs the previous player's word, and comes before the first action
rule real-dice true
given oops grand-escape
tap casey oops grand-escape
tap diego deny
expect phase actions
tap casey move hallway
tap casey oops grand-escape
expect refused no-oops

story 24. There is no Oops with the table's dice
dice blank blank blank
tap casey end-turn
tap ruth oops shuffle
expect refused no-oops

story 24. The table's dice cannot be entered by hand
tap casey face blank
expect refused not-now

story The host corrects the position
given attic.flipped net haunted
host correct place ruth tower
host correct carry net attic discard
host correct carry net discard casey.tray
host correct carry haunted attic side
host correct set-chips casey run 2
host correct set-turn ruth
host correct set-actions 1
chores
expect table ready
expect ruth.at tower
expect casey.tray net
expect side haunted
expect casey.run 2
expect turn ruth
expect actions 1
