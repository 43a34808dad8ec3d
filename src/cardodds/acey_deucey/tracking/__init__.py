"""A real evening, followed card by card."""
