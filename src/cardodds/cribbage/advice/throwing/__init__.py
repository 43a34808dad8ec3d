"""Which cards to throw, and why."""
