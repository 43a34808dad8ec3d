"""House rules, and what they make of two cards and a third."""
