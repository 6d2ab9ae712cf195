# Each sentence says what to do next, and to whom.
game finders-creepers
seats casey ruth diego

story A Gear chip with a full tray is told that it swaps only for a flipped tile
given casey.gear 1
given casey.tray net net net holy
given attic.stack torch
hand torch attic casey.tray
expect says flipped

story A full tray that is told to swap can then swap
given casey.at cellar
given casey.tray net net net holy
given cellar.flipped torch
hand torch cellar casey.tray
expect table waiting
hand holy casey.tray cellar
expect table ready
expect casey.tray net net net torch

story A Gear chip with a full tray swaps for a flipped tile
given casey.gear 1
given casey.tray net net net holy
given attic.flipped torch
hand torch attic casey.tray
hand holy casey.tray attic
tap casey confirm yes
expect casey.tray net net net torch
expect casey.gear 0

story While play waits for the winner's reward, the table names the winner
given attic.flipped net torch
given phase escape
race diego=2 ruth=1
hand net attic diego.tray
hand ruth gate cellar
expect says diego

story The player whose turn it is hears who has the reward
given attic.flipped net torch
given phase escape
race diego=2
hand casey gate cellar
expect says diego reward

story A figurine moved during a Discard names who must discard
given casey.tray net torch
dice blank blank discard
tap casey end-turn
hand ruth gate cellar
expect says casey discard

story A figurine moved before the real dice are tapped names the roller
rule real-dice true
tap casey end-turn
hand ruth gate cellar
expect says casey tap dice

story A lifted figurine is named to its owner
lift casey gate
wait 3s
expect says casey figure lit
