"""Every question that both front ends answer. The command, the API and the pages are made from it.

Each game has a module here, which stays quick to import: the library loads when a question is put.
"""

import importlib

from cardodds.catalogue.parameters import Parameter
from cardodds.catalogue.questions import Question, Simulation

__all__ = ["Parameter", "Question", "Simulation", "questions", "questions_of"]

_GAMES = ("cribbage", "tricks", "best_card", "acey_deucey")


def questions_of(game: str) -> list[Question]:
    """In the order that the game's module describes them."""
    described = vars(importlib.import_module(f"{__name__}.{game}")).values()
    return [each for each in described if isinstance(each, Question)]


def questions() -> dict[str, Question]:
    """By path, such as `/cribbage/discard`."""
    return {each.path: each for game in _GAMES for each in questions_of(game)}
