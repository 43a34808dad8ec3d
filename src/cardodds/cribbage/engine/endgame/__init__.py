"""How a player throws and pegs for the game, once both are near home."""
