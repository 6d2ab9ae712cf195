game creaky-stairs
seats owl bat

story A creak sends the climber back to the hall
given owl.at step-1
hand owl step-1 step-3
dice creak
tap owl end-turn
expect owl.at hall
expect table chore
hand owl step-3 hall
expect table ready
expect turn bat

story Three steps are pointed out, and a step can be taken back
hand owl hall step-3
expect table fault too-far
hand owl step-3 step-2
hand owl step-2 step-1
tap owl end-turn
expect owl.at step-1
expect turn bat

story The first in the attic wins
given owl.at step-4
hand owl step-4 attic
tap owl end-turn
expect winner owl
