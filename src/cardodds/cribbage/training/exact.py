"""Builds the table that exact analysis ships, from the rules of the show."""

from pathlib import Path

from cardodds.cribbage.exact import rank_tables, show
from cardodds.cribbage.exact.rank_sets import rank_sets


def build_rank_points(file: Path = rank_tables.FILE) -> None:
    """Write one byte for each part of the score of each set of five ranks."""
    hands = rank_sets(5).tolist()
    rules = [getattr(show, part) for part in rank_tables.PARTS]
    unfinished = file.with_suffix(".unfinished")
    unfinished.write_bytes(bytes(rule(hand) for rule in rules for hand in hands))
    unfinished.replace(file)
