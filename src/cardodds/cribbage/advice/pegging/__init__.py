"""Which card to lay, and why."""
