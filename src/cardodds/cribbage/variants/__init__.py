"""The engine for three players, four players, five-card cribbage and lowball."""
