"""One model of a deal, for every game."""
