game spokjagarna
seats red blue green
given path start-1 step-1 clue-1 blue-1 help-1 clue-2 agda shed
given path start-1 clue-3 clue-4
given clue-1.token knife
given clue-2.token ghost
given clue-3.token blank
given clue-4.token knife

# Figurines

story Moving before the roll is pointed out, and the roll may put it right
dice 2
hand red start-1 clue-1
expect table fault not-rolled
tap red roll
expect table ready
expect red.at clue-1

story Moving out of turn is pointed out, and clears by itself
dice 2
tap red roll
hand blue start-1 clue-1
expect table fault not-your-turn
tap red end-turn
expect refused table-not-ready
hand blue clue-1 start-1
expect table ready

story Counting the steps out on the board is one move
dice 5
tap red roll
hand red start-1 clue-1
hand red clue-1 help-1
hand red help-1 clue-2
expect red.at clue-2
hand red clue-2 agda
expect table fault too-far
expect says 5 steps
hand red agda clue-2
expect table ready

story A change of mind is priced from where the move began
dice 2
tap red roll
hand red start-1 clue-1
hand red clue-1 clue-4
expect red.at clue-4
expect table ready

story Going back is a takeback, and no landing
given red.at clue-3
dice 2
tap red roll
hand red clue-3 clue-4
hand red clue-4 clue-3
expect table ready
tap red look
expect refused already-rolled

story A change of mind cannot cross a tripwire
given blocked blue-1
dice 6
tap red roll
hand red start-1 clue-1
hand red clue-1 help-1
expect table fault blocked

story A figurine out of sight is never guessed at
dice 3
tap red roll
hand red start-1 blue-1
expect table waiting
wait 60s
expect table asking
expect red.at start-1
tap red end-turn
expect refused table-not-ready
tap red move blue-1
expect table ready
tap red end-turn
expect turn blue

story A move goes on from a reader to a space without one
dice 3
tap red roll
hand red start-1 clue-1
hand red clue-1 blue-1
tap red move blue-1
expect table ready
expect red.at blue-1

story A move from a space with no reader is seen where it lands
given red.at step-1
dice 1
tap red roll
hand red step-1 clue-1
expect red.at clue-1

story Tapping first leaves a chore
dice 2 3
tap red roll
tap red move clue-1
expect table chore
tap red look
expect refused table-not-ready
hand red start-1 clue-1
tap red look
expect red.clues knife

story A tap that repeats the hand costs nothing
dice 2
tap red roll
hand red start-1 clue-1
tap red move clue-1
expect red.at clue-1
expect table ready

story A waiting player's lifted figurine blocks nobody
dice 1
lift green start-1
wait 2s
tap red roll
tap red end-turn
expect turn blue

story There is no takeback once help is drawn
dice 4 boo
tap red roll
hand red start-1 help-1
tap red help
hand red help-1 clue-1
expect table fault too-far

# Tokens

story Peeking is pointed out
lift ghost clue-2
wait 2s
expect table fault peeking
put ghost clue-2
wait 2s
expect table ready

story A token is not lifted before the roll for it
given red.at clue-1
lift knife clue-1
wait 2s
expect table fault peeking
tap red look
expect refused table-not-ready

story A token is not lifted after a failed look
given red.at clue-2
dice 2
tap red look
lift ghost clue-2
wait 2s
expect table fault peeking

story The token may be lifted after a look, though the turn has passed
given red.at clue-2
dice 3 1
tap red look
lift ghost clue-2
wait 15s
expect table waiting
expect says face-down token
tap blue roll
tap blue end-turn
put ghost clue-2
wait 2s
expect table ready

story One player's look does not excuse the next, who failed
given red.at clue-2
given blue.at clue-2
dice 3 1
tap red look
tap blue look
lift ghost clue-2
wait 2s
expect table fault peeking

story A duplicate must go back on its own circle
given red.at clue-3
dice 3
tap red look
hand blank clue-3 help-1
expect table fault token-stays
expect says face-down token

story Two hidden tokens of one kind cannot change places
lift knife clue-1
hand knife clue-4 clue-1
expect table fault peeking

story A token that the reader misses for a moment is no peek
lift ghost clue-2
wait 100ms
put ghost clue-2
wait 2s
expect table ready

story A token that will not read can be vouched for
lift ghost clue-2
wait 2s
tap red still-there
expect table ready
expect clue-2.token ghost

story The taken token is the one from that circle
given red.at clue-4
dice 3
tap red look
expect table chore
expect says circle 4
hand knife clue-4 red.board
expect table ready
expect clue-1.token knife

story Play goes on past another player's chore
given red.at clue-1
dice 3 1
tap red look
tap blue roll
tap blue end-turn
expect turn green
expect table chore

story A forfeit is chosen by laying it in the shed
given red.at agda
given red.clues book sheet
given blue.clues book
dice mirror
tap red ask
expect table asking
hand book red.board shed
expect red.clues sheet
expect blue.clues book
expect turn blue
expect table ready

story A clue is not left in the shed for nothing
given red.clues book
hand book red.board shed
expect table fault
expect red.clues book

story Taking from the shed by hand is asked about
given red.at agda
given shed.clues book chain
dice 1
tap red roll
hand red agda shed
hand book shed red.board
expect table asking
expect red.clues none
tap red confirm
expect red.clues book
expect table ready

story Two clues may be taken by hand and then tapped at once
given red.at shed
given shed.clues book chain
hand book shed red.board
hand chain shed red.board
tap red take book chain
expect red.clues book chain
expect table ready

story A bus card and a used help token are ignored
hand stranger box clue-1
hand boo box help-1
expect table ready

# Swaps

story A swap by hand takes both figurines
given red.at clue-1
given blue.at agda
dice 2 swap
tap red roll
hand red clue-1 help-1
tap red help
hand red help-1 agda
expect blue.at agda
hand blue agda help-1
expect red.at agda
expect blue.at help-1
expect table ready

story A swap with a hunter on a space with no reader is seen too
given red.at clue-1
given blue.at step-1
dice 2 swap
tap red roll
hand red clue-1 help-1
tap red help
hand blue step-1 help-1
expect red.at help-1
hand red help-1 step-1
expect red.at step-1
expect table ready

# Readers and restarts

story A dead reader is no peek, and its space is tapped
dice 2 3
unplug clue-1
wait 10s
expect table ready
tap red roll
hand red start-1 clue-1
tap red move clue-1
tap red look
expect red.clues knife

story With no reader at all, the game is tapped
table none
given red.clues book
dice 6 book 1 1 1 3
tap red roll
tap red move agda
tap red ask
tap blue roll
tap blue end-turn
tap green roll
tap green end-turn
tap red roll
tap red move clue-2
tap red look
expect winner red

story A restart keeps the roll and the open move
dice 2
tap red roll
hand red start-1 clue-1
restart
hand red clue-1 clue-3
expect red.at clue-3
expect table ready

story A restart keeps the forfeit
given red.at agda
given red.clues book
dice mirror
tap red ask
restart
tap red give book
expect shed.clues book

# Real dice and a real bag

story With real dice a move needs no roll to be entered
rule real-dice true
hand red start-1 agda
expect red.at agda
hand red agda shed
expect table fault too-far

story Pips that are entered count
rule real-dice true
tap red roll
tap red rolled 1
hand red start-1 clue-1
expect table fault too-far

story With real dice the next player's move ends the turn
rule real-dice true
hand red start-1 clue-1
hand green start-1 clue-3
expect table fault not-your-turn
hand green clue-3 start-1
hand blue start-1 clue-3
tap red confirm
expect turn blue
expect blue.at clue-3
expect red.at clue-1
expect table ready

story A turn that has not begun cannot be cut short
rule real-dice true
hand blue start-1 clue-3
expect table fault not-your-turn

story A real die decides a look
rule real-dice true
hand red start-1 clue-1
tap red look
expect table asking
tap red rolled 4
expect red.clues knife

story A real die decides an ask
rule real-dice true
given red.clues book
hand red start-1 agda
tap red ask
tap red rolled book
expect red.vacuum yes

story A draw from a real bag is tapped in
rule bag tapped
dice 4
tap red roll
hand red start-1 help-1
tap red help
expect table asking
tap red drawn to-agda
expect red.at agda
expect bag 47

story A tagged help token is read on the triangle
rule bag tagged
dice 4
tap red roll
hand red start-1 help-1
tap red help
expect table chore
hand tripwire bag help-1
expect red.tripwires 1
expect table chore
hand tripwire help-1 red.board
expect table ready

story A tagged help token that comes before the call is asked about
rule bag tagged
dice 4
tap red roll
hand red start-1 help-1
hand boo bag help-1
expect table asking
tap red confirm
expect bag 47
hand boo help-1 used
expect table ready

# The host

story The host moves a figurine, which becomes a chore
host correct place blue agda
expect blue.at agda
expect table chore
chores
expect table ready

story The host moves a clue, lends a vacuum and clears a tripwire
given shed.clues book
given blocked blue-1
host correct from-shed green book
host correct lend-vacuum green
host correct unblock blue-1
chores
expect green.clues book
expect green.vacuum yes
expect blocked none
expect table ready

story A figurine that goes elsewhere than a swap would take it is pointed out
given path start-1 help-1 clue-1 agda
given red.at help-1
given red.swapped yes
dice swap
tap red help
hand red help-1 agda
expect table fault table-not-ready
expect red.at help-1
