game creaky-stairs
seats owl bat

story A creak sends the climber back to the hall
hand owl hall step-2
dice creak
tap owl end-turn
expect owl.at hall
expect table chore
hand owl step-2 hall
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
hand owl hall step-2
dice quiet
tap owl end-turn
tap bat end-turn
hand owl step-2 step-4
dice quiet
tap owl end-turn
tap bat end-turn
hand owl step-4 attic
tap owl end-turn
expect winner owl
