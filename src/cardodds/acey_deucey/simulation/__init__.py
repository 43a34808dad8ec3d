"""Strategies, tried over many evenings."""
