# The race waits for somebody to be ready, and for anybody who wants no time limit.
game finders-creepers
seats casey ruth diego

story A Grand Escape is not run and lost while nobody is ready
given attic.flipped net
dice grand-escape blank blank
tap casey end-turn
wait 2min
expect phase escape

story Nobody is ready after a restart either
given phase escape
tap ruth ready
restart
wait 10min
expect phase escape

story Go is refused while nobody is ready
given phase escape
tap casey go
expect refused race

story One ready player is enough for the timer to start the race
given attic.flipped net
given phase escape
tap ruth ready
wait 3min
expect phase actions

story The timer does not start the race over a player with no time limit
given diego.prefers no-limit
given phase escape
tap casey ready
tap ruth ready
wait 10min
expect phase escape
race diego=1
expect phase reward

story A computer player does not start the race while no person is ready
given phase escape
host bot diego 3
wait 10min
expect phase escape
