# One story or more for each ruling in docs/spokjagarna.md.
game spokjagarna
seats red blue green
given path start-1 step-1 clue-1 blue-1 help-1 clue-2 agda shed help-2
given path start-1 start-2 clue-3 step-2 step-3 step-4 step-5 help-1
given clue-1.token knife
given clue-2.token ghost
given clue-3.token blank

# Turns

story 1. Play goes round the table in seat order
dice 1 1 1
tap red roll
tap red end-turn
expect turn blue
tap blue roll
tap blue end-turn
expect turn green
tap green roll
tap green end-turn
expect turn red

story 1. The first seat begins, and starts may be shared
seats green red blue
given blue.at start-2
expect turn green
expect green.at start-1
expect red.at start-1
expect table ready

story 2. Nobody rolls out of turn, or twice
dice 2
tap blue roll
expect refused not-your-turn
tap red roll
tap red roll
expect refused already-rolled

story 2. A turn begins with a roll
tap red move step-1
expect refused not-rolled
tap red end-turn
expect refused not-rolled

story 2. Landing does not end the turn
dice 2
tap red roll
hand red start-1 clue-1
wait 60s
expect turn red

story 2. Whoever has rolled to move cannot try again in place
given red.at clue-1
dice 4
tap red roll
tap red look
expect refused already-rolled

story 2. Whoever has seen a token cannot look again without leaving
seats red blue
given red.at clue-3
dice 3 1 1 1 1 3
tap red look
tap blue roll
tap blue end-turn
tap red look
expect refused not-here
tap red roll
hand red clue-3 start-2
tap red end-turn
tap blue roll
tap blue end-turn
tap red roll
hand red start-2 clue-3
tap red look
expect red.sees clue-3=blank

story 2. After a failed look the player may move on instead
seats red blue
given red.at clue-1
dice 1 1 2
tap red look
tap blue roll
tap blue end-turn
tap red roll
hand red clue-1 help-1
expect red.at help-1
expect clue-1.token knife

story 2. A real die is trusted, and the next player's move ends the turn
rule real-dice true
hand red start-1 agda
hand blue start-1 clue-1
expect red.at agda
expect blue.at clue-1
expect turn blue

story 2. The host may have the pips of a real die entered
rule real-dice true
rule trust-pips false
tap red end-turn
expect refused not-rolled
hand red start-1 clue-1
expect table fault not-rolled
tap red roll
tap red rolled 2
expect red.at clue-1
expect table ready
tap blue my-turn
expect turn blue

# Moves

story 3. Nothing happens on the spaces that are passed
dice 6
tap red roll
hand red start-1 agda
expect red.at agda
expect red.clues none
expect bag 48
expect turn red

story 3. A tapped move is priced too
dice 1
tap red roll
tap red move clue-1
expect refused too-far

story 3. Zero steps is not a landing on a triangle
given red.at help-1
dice 3
tap red roll
tap red move help-1
tap red help
expect refused not-here

story 3. Zero steps is not a landing at Aunt Agda's
given red.at agda
dice 3
tap red roll
tap red ask
expect refused already-rolled

story 3. A tapped move can be changed, from where it began
dice 2
tap red roll
tap red move clue-1
tap red move clue-3
expect red.at clue-3
tap red move step-2
expect refused too-far
tap red move start-1
expect red.at start-1
expect table ready

story 3. Calling for help closes the move
dice 4 quarrel
tap red roll
hand red start-1 help-1
tap red help
tap red move clue-1
expect refused too-far

story 3. Hunters share spaces and pass each other
given blue.at step-1
given green.at clue-1
dice 2
tap red roll
hand red start-1 clue-1
expect red.at clue-1
expect table ready

# Looking

story 4. A player may land on a token and not look
dice 2
tap red roll
hand red start-1 clue-1
tap red end-turn
expect clue-1.token knife
expect red.sees none
expect turn blue

story 4. A circle whose token is gone is a plain space
given clue-1.token none
dice 2
tap red roll
hand red start-1 clue-1
tap red look
expect refused not-here

story 5. A look lasts ten seconds, though the turn has passed
given red.at clue-3
dice 3
tap red look
expect turn blue
wait 9s
expect red.sees clue-3=blank
expect green.sees none
wait 2s
expect red.sees none

story 5. A duplicate stays where it is
given red.at clue-1
given red.clues knife
dice 5
tap red look
expect red.sees clue-1=knife
expect red.clues knife
expect clue-1.token knife
expect table ready
expect turn blue

story 5. A token that no reader has seen is entered by whoever looks
table none
given red.at clue-1
given clue-1.token unknown
dice 4
tap red look
expect table asking
tap red saw book
expect red.clues book
expect clue-1.token none
expect turn blue

story 5. One player's word about a token does not bind the next
table none
given red.at clue-2
given blue.at clue-2
given blue.vacuum yes
given clue-2.token unknown
dice 4 4
tap red look
tap red saw blank
tap blue look
tap blue saw ghost
expect winner blue

story 5. Under the children's rule the phone remembers
rule remember true
given red.at clue-2
dice 3
tap red look
expect red.remembers clue-2=ghost
expect blue.remembers none

# Catching

story 6. A 1 or 2 keeps the vacuum
given red.at clue-2
given red.vacuum yes
dice 2
tap red look
expect red.vacuum yes
expect winner none
expect turn blue

story 6. A false clue loses the vacuum
given red.at clue-3
given red.vacuum yes
dice 6
tap red look
expect red.vacuum no
expect clue-3.token blank

story 6. Nothing is played once the ghost is caught
given red.at clue-2
given red.vacuum yes
dice 3
tap red look
tap blue roll
expect refused game-over

# Aunt Agda

story 7. Aunt Agda is asked on landing, and that ends the turn
given red.at clue-2
given red.clues book
dice 1 book
tap red roll
hand red clue-2 agda
tap red ask
expect red.vacuum yes
expect turn blue

story 7. She is asked only in her room
tap red ask
expect refused not-here

story 7. She lends one vacuum at a time
given red.at agda
given red.vacuum yes
tap red ask
expect refused already-held

story 7. A player with no clues has nothing to forfeit
given red.at agda
dice knife
tap red ask
expect shed.clues none
expect turn blue

story 7. The forfeit cannot be dodged
given red.at agda
given red.clues book
dice knife
tap red ask
tap red end-turn
expect refused table-not-ready
tap red give sheet
expect refused not-here
tap red give book
expect turn blue

story 7. A player may stay and ask again next turn
seats red blue
given red.at agda
given red.clues book sheet
dice knife 1 sheet
tap red ask
tap red give book
chores
tap blue roll
tap blue end-turn
tap red ask
expect red.vacuum yes

# The shed

story 8. The shed gives one of each clue that is lacking
given red.at agda
given red.clues sheet
given shed.clues book book sheet chain
dice 1
tap red roll
hand red agda shed
tap red take sheet
expect refused already-held
tap red take book book
expect refused already-held
tap red take mirror
expect refused not-here
tap red take book chain
chores
expect red.clues sheet book chain
expect shed.clues book sheet
expect turn red
tap red end-turn
expect turn blue

story 8. Whoever begins a turn in the shed may take before rolling, but not after
given red.at shed
given shed.clues book chain
dice 2
tap red take book
tap red roll
tap red take chain
expect refused already-rolled
expect red.clues book

story 8. Clues are not taken from afar
given shed.clues book
tap red take book
expect refused not-here

# Help

story 9. Help is optional
dice 4
tap red roll
hand red start-1 help-1
tap red end-turn
expect bag 48

story 9. Help comes once for a landing, and the turn goes on
dice 4 boo
tap red roll
hand red start-1 help-1
tap red help
expect bag 47
expect turn red
tap red help
expect refused not-here
tap red roll
expect refused already-rolled

story 9. An empty bag gives no help
given bag 1
given blue.at clue-2
dice 4 not-bothered 1
tap red roll
hand red start-1 help-1
tap red help
expect bag 0
tap red end-turn
tap blue roll
hand blue clue-2 help-1
tap blue help
expect refused not-here

story 9. Staying on a triangle gives no help next turn
given red.at help-1
tap red help
expect refused not-rolled

story 9. A jump to Aunt Agda allows an ask at once
given red.clues chain
dice 4 to-agda chain
tap red roll
hand red start-1 help-1
tap red help
expect table chore
hand red help-1 agda
tap red ask
expect red.vacuum yes

story 9. A jump to the shed allows taking at once, whatever tripwires lie between
given red.at clue-2
given blocked blue-1
given shed.clues mirror
dice 1 to-shed
tap red roll
hand red clue-2 help-1
tap red help
chores
tap red take mirror
expect red.clues mirror

story 9. Under the house rule a player always rolls again after help
rule roll-again true
dice 4 boo 4 quarrel
tap red roll
hand red start-1 help-1
tap red help
tap red roll
hand red help-1 help-2
expect red.at help-2
tap red help
expect bag 46

story 9. Rolling again and staying put is no new landing
rule roll-again true
dice 4 boo 4
tap red roll
hand red start-1 help-1
tap red help
tap red roll
tap red help
expect refused not-here

# Swaps

story 10. A swap is compulsory, and with an opponent
dice 4 swap
tap red roll
hand red start-1 help-1
tap red help
tap red end-turn
expect refused table-not-ready
tap red swap red
expect refused not-here
tap red swap green
expect red.at start-1
expect green.at help-1

story 10. A swap to Aunt Agda allows an ask at once
given blue.at agda
given red.clues book
dice 4 swap book
tap red roll
hand red start-1 help-1
tap red help
tap red swap blue
chores
tap red ask
expect red.vacuum yes

story 10. Whoever is swapped onto a triangle may call for help, and then roll
dice 4 swap quarrel 1
tap red roll
hand red start-1 help-1
tap red help
tap red swap blue
chores
tap red end-turn
tap blue help
expect bag 46
tap blue roll
hand blue help-1 clue-2
expect blue.at clue-2

story 10. A tripwire neither costs that call nor gives another
given red.at help-1
given red.swapped yes
given red.tripwires 1
dice boo
tap red help
tap red tripwire blue-1
tap red help
expect refused not-here
expect bag 47

story 10. A tripwire gives no call to a player who only stayed on a triangle
given red.at help-1
given red.tripwires 1
tap red tripwire blue-1
tap red help
expect refused not-rolled

story 10. That call is gone once the player has rolled
given red.at help-1
given red.swapped yes
dice 2
tap red roll
tap red help
expect refused not-here

story 10. A swap to the shed allows taking at once, whatever tripwires lie between
given red.at clue-2
given blue.at shed
given blocked blue-1
given shed.clues mirror
dice 1 swap
tap red roll
hand red clue-2 help-1
tap red help
tap red swap blue
chores
tap red take mirror
expect red.clues mirror

story 10. The drawer who lands on another triangle calls next turn
seats red blue
given blue.at help-2
dice 4 swap 1 boo
tap red roll
hand red start-1 help-1
tap red help
tap red swap blue
chores
tap red help
expect refused not-here
tap red end-turn
tap blue roll
tap blue end-turn
tap red help
expect bag 46

# Tripwires

story 11. A tripwire is kept until a later turn
seats red blue
dice 4 tripwire 1
tap red roll
hand red start-1 help-1
tap red help
expect red.tripwires 1
tap red tripwire blue-1
expect refused already-rolled
tap red end-turn
tap blue roll
tap blue end-turn
tap red tripwire blue-1
expect blocked blue-1
expect red.tripwires 0
expect bag 47

story 11. A tripwire must be owned
tap red tripwire blue-1
expect refused no-tripwire

story 11. A tripwire goes on a free blue symbol
given red.tripwires 1
given blue.at blue-1
tap red tripwire step-1
expect refused not-here
tap red tripwire blue-1
expect refused occupied

story 11. One tripwire to a symbol
given red.tripwires 2
tap red tripwire blue-1
tap red tripwire blue-1
expect refused occupied

story 11. Nobody stops on a tripwire, and too far is still too far
given blocked blue-1
dice 3
tap red roll
tap red move blue-1
expect refused blocked
tap red move help-1
expect refused too-far

story 11. The long way round a tripwire is open
given red.at start-2
given blocked blue-1
dice 6
tap red roll
hand red start-2 help-1
expect red.at help-1

story 11. A player may lay a tripwire and then try again in place
given red.at clue-1
given red.tripwires 1
dice 3
tap red tripwire blue-1
tap red look
expect red.clues knife

# Used tokens

story 12. A used help token stays out of the bag
seats red blue
dice 4 boo 4 quarrel
tap red roll
hand red start-1 help-1
tap red help
tap red end-turn
tap blue roll
hand blue start-1 help-1
tap blue help
tap blue end-turn
expect bag.drawn boo quarrel
expect bag 46

story 12. A kind that is used up cannot be drawn
rule bag tapped
given bag.drawn swap swap swap swap swap swap
dice 4
tap red roll
hand red start-1 help-1
tap red help
tap red drawn swap
expect refused not-here
