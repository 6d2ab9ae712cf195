# One press is one action, and belongs to the turn in which it was made.
game finders-creepers
seats casey ruth diego

story End Turn pressed twice in quick succession ends one turn
dice blank blank blank blank blank blank
press end-turn
wait 300ms
press end-turn
wait 2s
expect turn ruth

story End Turn pressed three times, 150 ms apart, ends one turn
dice blank blank blank
press end-turn
wait 150ms
press end-turn
wait 150ms
press end-turn
wait 2s
expect turn ruth

story Scan pressed twice costs one action
given casey.at cellar
press scan
wait 400ms
press scan
wait 2s
expect actions 2

story A second Scan, pressed on purpose, costs a second action
given casey.at cellar
press scan
wait 2s
press scan
expect actions 1

story Two players end their turns a second apart
dice blank blank blank blank blank blank
press end-turn
wait 1s
press end-turn
expect turn diego

story A Scan pressed as the turn passes is not charged to the next player
given casey.at cellar
given ruth.at hallway
dice blank blank blank
tap casey end-turn
wait 200ms
press scan
wait 2s
expect turn ruth
expect actions 3

story End Turn on a phone and on the table together ends one turn
dice blank blank blank
tap casey end-turn
wait 100ms
press end-turn
wait 2s
expect turn ruth

story A double press that waits for a figurine to settle ends one turn
dice blank blank blank
lift casey gate
wait 500ms
put casey cellar
press end-turn
wait 150ms
press end-turn
wait 3s
expect casey.at cellar
expect turn ruth

story A double press without phones ends one turn
variant no-phones
dice blank blank blank
press end-turn
wait 400ms
press end-turn
wait 2s
expect turn ruth

story A double press in Spökjägarna ends one turn
game spokjagarna
seats red blue green
dice 3
tap red roll
hand red start-1 clue-1
press end-turn
wait 300ms
press end-turn
wait 2s
expect turn blue

story A double press of Confirm answers one question
given casey.gear 2
given attic.flipped net
given bedroom.flipped torch
hand net attic casey.tray
hand torch bedroom casey.tray
press confirm
wait 200ms
press confirm
expect casey.gear 1

story A slow second Confirm after a Run spends no second chip
given casey.run 2
hand casey gate tower
press confirm
wait 2s
press confirm
expect casey.run 1
expect actions 2
