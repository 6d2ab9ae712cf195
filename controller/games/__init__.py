"""One package for each game that ships with Hauntable, and the art that all games share."""
