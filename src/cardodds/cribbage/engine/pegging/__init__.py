"""The search of the play."""
