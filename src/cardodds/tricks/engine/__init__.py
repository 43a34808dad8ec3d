"""Model players who see only their own cards, and the search that plays deals out with them."""
