"""What to bid and what to play, and why."""
