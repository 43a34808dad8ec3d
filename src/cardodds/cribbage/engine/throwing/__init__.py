"""What each throw is worth."""
