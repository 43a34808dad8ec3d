"""Asking a player that a user wrote in Python, in any game."""

from collections.abc import Callable
from typing import Any

from cardodds.errors import CardOddsError, PlayerError, quoted


def name_of(player: Callable[..., Any]) -> str:
    named = getattr(player, "func", player)  # a partial has no name of its own
    return getattr(named, "__name__", type(named).__name__).strip("<>")


def ask[View, Move](
    name: str, player: Callable[[View], Any], view: View, read: Callable[[Any], Move]
) -> Move:
    """The player's answer, as `read` takes it or refuses it. `str(view)` names the position."""
    try:
        answer = player(view)
    except Exception as error:
        raise PlayerError(f"{name} raised {error!r} at {view}.") from error
    try:
        return read(answer)
    except CardOddsError as error:
        raise PlayerError(f"{name} answered {quoted(answer)} at {view}. {error}") from None
