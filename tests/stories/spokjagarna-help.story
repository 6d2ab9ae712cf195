# Rulings 9 and 10 on the default map: one call for each landing.
game spokjagarna
seats red blue green

story A player swapped onto a triangle may lay a tripwire and still call for help
given red.at help-1
given red.swapped yes
given red.tripwires 1
dice boo
tap red tripwire blue-1
tap red help
expect bag 47

story Landing on a triangle allows a call, also after the call that a swap gave
given red.at help-4
given red.swapped yes
dice boo 3 quarrel
tap red help
tap red roll
hand red help-4 help-5
tap red help
expect bag 46
tap red help
expect refused not-here
