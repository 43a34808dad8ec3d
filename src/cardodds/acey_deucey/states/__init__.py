"""Every state that a counter of aces and twos can meet."""
