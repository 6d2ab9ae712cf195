# A figure that goes from one space with no reader to another is seen by nobody.
game spokjagarna
seats red blue green

story A move between two spaces with no reader is not lost at End Turn
given red.at step-1
dice 2
tap red roll
hand red step-1 step-16
press end-turn
expect turn red
expect table asking
tap red move step-16
wait 1s
press end-turn
expect red.at step-16
expect turn blue

story A player who stayed on a space with no reader says so, and the turn ends
given red.at step-1
dice 2
tap red roll
tap red end-turn
expect refused table-not-ready
tap red still-there
tap red end-turn
expect red.at step-1
expect turn blue
