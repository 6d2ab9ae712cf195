# Spaces with no reader, and hands that are ahead of the taps.
game spokjagarna
seats red blue green

story A figure that stands on a space with no reader is told to tap the map
dice 3
tap red roll
hand red start-1 step-1
wait 30s
expect says tap

story The turn does not end until the player has said where the figure stopped
dice 3
tap red roll
hand red start-1 step-1
tap red end-turn
expect refused table-not-ready
tap red move step-1
tap red end-turn
expect red.at step-1
expect turn blue
expect table ready

story Where did you stop is asked again after a restart
dice 3
tap red roll
hand red start-1 step-16
restart
wait 10s
expect table asking
expect says red where stop

story A figure that is slow on its way to a reader needs no answer
dice 3
tap red roll
lift red start-1
wait 20s
put red clue-1
wait 2s
expect red.at clue-1
expect table ready

story A figure that leaves before the roll is told to roll
hand red start-1 step-1
expect says red tap before move

story With real dice, a figure that stops out of sight is asked about
rule real-dice true
hand red start-1 step-2
wait 10s
expect says where stop
tap red move step-2
expect red.at step-2

story A space with a dead reader is asked about like one with none
unplug clue-1
wait 15s
dice 2
tap red roll
hand red start-1 clue-1
wait 10s
expect table asking
tap red move clue-1
expect red.at clue-1

# The next player moves early

story The next player's figure is moved off the token and back, and Red may still look
rule real-dice true
given blue.at clue-1
given clue-1.token knife
hand red start-1 clue-1
hand blue clue-1 help-1
hand blue help-1 clue-1
expect turn red
tap red look

story Yes gives up the look, and the early move counts
rule real-dice true
given clue-1.token knife
hand red start-1 clue-1
hand blue start-1 help-1
expect says give up look
tap red confirm yes
expect turn blue
expect blue.at help-1

story A look is still taken while the next figure has moved early
rule real-dice true
given clue-1.token blank
hand red start-1 clue-1
hand blue start-1 help-1
tap red look
tap red rolled 4
expect red.sees clue-1=blank
wait 2s
expect turn blue
expect blue.at help-1

story A call for help is not lost to an early move, nor to a restart
rule real-dice true
hand red start-1 help-1
hand blue start-1 clue-1
restart
expect turn red
expect says give up help
tap red confirm no
hand blue clue-1 start-1
dice boo
tap red help
expect bag 47

story With nothing on offer the next figure takes the turn, and putting it back returns it
rule real-dice true
hand red start-1 step-1
tap red move step-1
hand blue start-1 clue-1
expect turn blue
hand blue clue-1 start-1
expect turn red
expect red.at step-1

# Doing first, and tapping afterwards

story A child rolls a 5 and turns the token, and the roll can then be entered
rule real-dice true
given clue-1.token knife
hand red start-1 clue-1
hand knife clue-1 red.board
tap red look
tap red rolled 5
expect red.clues knife

story A false clue is lifted and put back before the look is tapped
rule real-dice true
given clue-1.token blank
hand red start-1 clue-1
lift blank clue-1
wait 3s
expect says tap
put blank clue-1
wait 2s
tap red look
tap red rolled 3
expect turn blue
expect table ready

story The figure moves before the pips are tapped
rule real-dice true
rule trust-pips false
hand red start-1 clue-1
expect says tap rolled
tap red roll
tap red rolled 2
wait 2s
expect red.at clue-1
expect table ready

story A jump from a real bag is made first, and tapped afterwards
rule real-dice true
rule bag tapped
hand red start-1 help-1
hand red help-1 agda
tap red help
tap red drawn to-agda
expect red.at agda
expect table ready

story A jump from a real bag is made first, and confirmed
rule bag tapped
dice 3
tap red roll
hand red start-1 help-1
hand red help-1 shed
expect table asking
tap red confirm yes
expect red.at shed
expect bag.drawn to-shed

story A swap from a real bag is made first, and tapped afterwards
rule bag tapped
given blue.at clue-5
dice 3
tap red roll
hand red start-1 help-1
hand red help-1 clue-5
hand blue clue-5 help-1
tap red help
tap red drawn swap
wait 2s
expect red.at clue-5
expect blue.at help-1
expect table ready

story A false clue that was taken to a clue board is called back when it holds up the next look
given red.at clue-1
given clue-1.token blank
dice 5 3 4
tap red look
hand blank clue-1 red.board
wait 30s
tap blue roll
hand blue start-1 clue-1
tap blue look
expect refused table-not-ready
expect says put circle

story A stop out of sight is not lost when the next figure moves
rule real-dice true
hand red start-1 step-1
hand blue start-1 clue-1
wait 10s
expect turn red
tap red move step-1
wait 5s
expect red.at step-1
expect blue.at clue-1

story The next figure also stops out of sight
rule real-dice true
hand red start-1 step-1
tap red move step-1
hand blue start-1 step-16
wait 10s
expect says blue where
tap blue move step-16
expect blue.at step-16

story A tapped stop is changed by moving on to a reader
dice 3
tap red roll
hand red start-1 step-1
tap red move step-1
hand red step-1 clue-1
expect red.at clue-1

story A token that was taken before a roll that fails is called back
rule real-dice true
given clue-1.token knife
hand red start-1 clue-1
hand knife clue-1 red.board
tap red look
tap red rolled 1
wait 2s
expect says put
hand knife red.board clue-1
expect table ready

story A swap by hand is confirmed after a restart
rule bag tapped
given blue.at clue-5
dice 3
tap red roll
hand red start-1 help-1
hand blue clue-5 help-1
hand red help-1 clue-5
restart
press confirm
expect red.at clue-5
expect table ready

story The End Turn button waits for the figure that is out of sight
dice 3
tap red roll
hand red start-1 step-1
press end-turn
wait 2s
expect turn red

story A clue is put in the shed before Aunt Agda's roll is tapped
rule real-dice true
given red.at agda
given red.clues knife
hand knife red.board shed
expect says tap
tap red ask
tap red rolled book
wait 2s
expect shed.clues knife
expect table ready

story The early mover cannot give up another player's look
rule real-dice true
given clue-1.token knife
hand red start-1 clue-1
hand blue start-1 help-1
tap blue confirm yes
expect refused nothing-asked
tap red confirm yes
expect turn blue

story The next player begins with a swap from a real bag, and it is not taken for a walk
rule real-dice true
rule bag tapped
given blue.at help-6
given blue.swapped yes
given green.at clue-17
tap red move step-1
lift red start-1
put red step-1
lift blue help-6
put blue clue-17
lift green clue-17
wait 500ms
put green help-6
wait 1s
tap blue my-turn
tap blue help
tap blue drawn swap
tap blue swap green
wait 1s
expect blue.at clue-17
expect green.at help-6
expect table ready

story A figure of the turn before that is moved again does not undo a move tapped since
rule real-dice true
given red.at blue-1
given blue.at start-5
hand red blue-1 clue-20
hand blue start-5 step-11
tap blue my-turn
tap blue move step-11
hand red clue-20 help-5
expect table fault
hand red help-5 clue-20
expect table ready
expect turn blue
expect blue.at step-11

story Where did you stop waits while somebody is choosing the space with Next
dice 3
tap red roll
hand red start-1 step-1
press next
press next
wait 3500ms
expect table waiting
press confirm
expect red.at step-1
