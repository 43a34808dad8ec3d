"""Learning the endgame by self-play."""
