"""The service log: one line for each thing that happened, in the players' words."""
