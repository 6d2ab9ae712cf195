# The game without phones: tombstones in the rooms, hidden cards, and buttons.
game finders-creepers
variant no-phones
seats casey ruth diego

story Buttons search, scan and end the turn
given casey.at hallway
given hallway.stack net
given kitchen.monster un-ted
press search
press scan
expect actions 1
lift un-ted kitchen
wait 3s
put un-ted kitchen
wait 2s
expect table ready
dice blank blank blank
press end-turn
expect turn ruth

story Tombstones that change places in a scan are guided back unnamed
given kitchen.monster un-ted
hand un-ted kitchen attic
expect table fault tombstone-stays
expect says tombstone attic kitchen

story Three gear tiles and Confirm catch a monster
given casey.at attic
given casey.tray spell-book net torch
given attic.monster harper-the-hag
hand spell-book casey.tray discard
hand net casey.tray discard
hand torch casey.tray discard
press confirm
expect casey.caught harper-the-hag
expect table chore
hand harper-the-hag attic casey.tray
expect table ready

story The wrong tombstone goes back
given casey.at attic
given casey.tray spell-book net torch
given attic.monster un-ted
hand spell-book casey.tray discard
hand net casey.tray discard
hand torch casey.tray discard
hand un-ted attic casey.tray
expect table asking
press confirm
expect casey.caught none
expect table chore
hand un-ted casey.tray attic
expect table ready

story Confirm spends a chip that a move needs
given casey.run 1
hand casey gate bedroom
press confirm
expect casey.at bedroom
expect casey.run 0

story Next and Confirm pick the die to cancel
given ruth.tray holy
dice blank run gear
press end-turn
press next
press next
press next
press confirm
expect casey.gear 0
expect casey.run 1

story A shuffle starts in the next player's room, goes round, and then spreads out
given monsters un-ted slim-grimm queen-venom abby-stabby
given casey.at attic
given ruth.at kitchen
given diego.at cellar
given tower.monster un-ted
given nursery.monster slim-grimm
given bedroom.monster queen-venom
given attic.monster abby-stabby
dice blank shuffle gear
press end-turn
expect phase tombstones
hand un-ted tower guide
hand slim-grimm nursery guide
hand queen-venom bedroom guide
hand abby-stabby attic guide
expect says kitchen
hand slim-grimm guide library
expect table fault wrong-grave
hand slim-grimm library kitchen
expect says cellar
hand abby-stabby guide cellar
expect says attic
hand un-ted guide attic
expect says dining room
hand queen-venom guide dining-room
expect kitchen.monster slim-grimm
expect dining-room.monster queen-venom
expect phase look
wait 25s
expect casey.gear 0
wait 5s
expect casey.gear 1
expect turn ruth
expect table ready

story Hunters at the gate, or sharing a room, get the nearest free rooms
given monsters un-ted slim-grimm
given casey.at attic
given diego.at attic
given tower.monster un-ted
given nursery.monster slim-grimm
dice blank shuffle blank
press end-turn
hand un-ted tower graveyard
hand slim-grimm nursery attic
expect phase look
press confirm
expect turn ruth

story A tombstone may come back to its own room
given monsters un-ted
given ruth.at attic
given attic.monster un-ted
dice blank shuffle blank
press end-turn
expect phase tombstones
hand un-ted attic attic
expect phase look

story The first card on a tray wins the Grand Escape, and leaves play
given phase escape
given casey.cards un-ted-card slim-grimm-card
given attic.flipped net
hand un-ted-card hideout diego.tray
expect phase reward
expect casey.cards slim-grimm-card
expect table ready
hand net attic diego.tray
press next
press confirm
expect diego.tray net
expect turn ruth

story Nobody wins with a card that they hid
given phase escape
given casey.cards un-ted-card
hand un-ted-card hideout casey.tray
expect table fault own-card
expect phase escape

story A card on another reader makes the table ask who found it
table rooms
given phase escape
given casey.cards un-ted-card slim-grimm-card
given attic.flipped net
hand un-ted-card hideout gate
expect table asking
press next
press next
press confirm
tap diego take attic net
expect diego.tray net

story A late finder puts the card back, and keeps out of that room for one hunt
given phase escape
given casey.cards un-ted-card slim-grimm-card queen-venom-card
given diego.cards abby-stabby-card bully-bones-card
hand un-ted-card hideout diego.tray
hand slim-grimm-card hideout ruth.tray
expect ruth.barred casey
expect table chore
hand slim-grimm-card ruth.tray hideout
expect casey.cards slim-grimm-card queen-venom-card
tap diego done
dice grand-escape blank blank
press end-turn
hand queen-venom-card hideout ruth.tray
expect table fault barred
hand queen-venom-card ruth.tray hideout
hand abby-stabby-card hideout ruth.tray
expect phase reward
expect ruth.barred none

story A player whose cards are all found hides them again
given phase escape
given casey.cards un-ted-card
given casey.found slim-grimm-card
hand un-ted-card hideout ruth.tray
hand un-ted-card ruth.tray box
press confirm
expect phase hiding
expect casey.cards un-ted-card slim-grimm-card
wait 61s
expect turn ruth
expect table ready

story The card that was found last may lie on the tray until it is hidden again
given phase escape
given casey.cards un-ted-card
hand un-ted-card hideout ruth.tray
press confirm
expect phase hiding
expect table waiting
expect says hide cards
hand un-ted-card ruth.tray hideout
press confirm
expect turn ruth
expect table ready

story The host may give more time for hiding
rule hide-seconds 120
given phase escape
given casey.cards un-ted-card
hand un-ted-card hideout ruth.tray
hand un-ted-card ruth.tray box
press confirm
wait 110s
expect phase hiding
wait 11s
expect turn ruth

story A hunt that finds nothing can be given up
given phase escape
given ruth.cards un-ted-card
given attic.flipped haunted
tap ruth give-up
expect refused not-your-turn
tap casey give-up
expect side haunted
expect turn ruth

story A card that is taken away again is nothing to the table
given casey.cards un-ted-card
hand un-ted-card hideout attic
expect table fault
hand un-ted-card attic hideout
expect table ready

story A tombstone across the house is lifted with no Scan
given casey.at attic
given kitchen.monster un-ted
lift un-ted kitchen
wait 5s
expect table fault peeking
put un-ted kitchen
wait 2s
expect table ready

story A Scan opens only the tombstones in its reach
given casey.at hallway
given attic.monster un-ted
press scan
lift un-ted attic
wait 5s
expect table fault peeking

story A Scan opens nothing for the next player
given casey.at hallway
given kitchen.monster un-ted
dice blank blank blank
press scan
press end-turn
lift un-ted kitchen
wait 5s
expect table fault peeking

story Holding the gear is no leave to peek in your own room
given casey.at attic
given casey.tray spell-book net torch
given attic.monster un-ted
lift un-ted attic
wait 5s
expect table fault peeking

story A tombstone may be lifted once the Catch has begun, and after a miss
given casey.at attic
given casey.tray spell-book net torch
given attic.monster un-ted
hand spell-book casey.tray discard
lift un-ted attic
wait 5s
expect table waiting
hand net casey.tray discard
hand torch casey.tray discard
put un-ted attic
wait 2s
press confirm
expect casey.tray none
lift un-ted attic
wait 5s
expect table waiting

story Turning the tombstones face down is no peek, until the next player acts
given monsters un-ted
given ruth.at attic
given tower.monster un-ted
dice blank shuffle blank
press end-turn
hand un-ted tower attic
press confirm
expect turn ruth
lift un-ted attic
wait 5s
expect table waiting
put un-ted attic
hand ruth attic tower
lift un-ted attic
wait 5s
expect table fault peeking

story A late finder comes back while another player hides cards again
given phase escape
given casey.cards un-ted-card slim-grimm-card
given ruth.cards queen-venom-card
given diego.cards bully-bones-card
hand queen-venom-card hideout casey.tray
tap casey done
expect phase hiding
hand un-ted-card hideout diego.tray
expect diego.barred casey
expect phase hiding

story The player who is hiding cards may have found one too late as well
given phase escape
given casey.cards un-ted-card slim-grimm-card
given ruth.cards queen-venom-card
hand queen-venom-card hideout diego.tray
tap diego done
tap ruth late un-ted-card
expect ruth.barred casey

story A card that is being hidden again was not found too late
given phase escape
given ruth.cards queen-venom-card
hand queen-venom-card hideout casey.tray
tap casey done
tap diego late queen-venom-card
expect refused card-not-hidden

story A found card that was left on a tray is no late find when it is hidden again
given phase escape
given casey.cards un-ted-card slim-grimm-card
given ruth.cards queen-venom-card
hand queen-venom-card hideout casey.tray
hand queen-venom-card casey.tray diego.tray
tap casey done
tap ruth done
wait 2s
expect diego.barred none
expect table fault
