"""What a player knows, and so whether to bet and how much."""
