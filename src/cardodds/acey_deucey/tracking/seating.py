"""Who is playing and by what rules, which can change during an evening."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_fraction, read_whole
from cardodds.acey_deucey.rules.house_rules import RULES, USUAL, HouseRules
from cardodds.errors import AmbiguousError, named

SETTINGS = ("players", "seat", "fraction", *(rule.name for rule in RULES))


class Seating(NamedTuple):
    """With one player, every turn is yours."""

    rules: HouseRules = USUAL
    players: int = 1
    seat: int = 0  # yours, from 0
    fraction: float = 1.0  # of the Kelly bet

    def changed(self, changes: Mapping[str, Any]) -> Seating:
        """By name, as in `SETTINGS`. With `none` for the players, only your turns are followed."""
        house, players, seat = dict(changes), self.players, self.seat + 1
        if (given := house.pop("players", None)) is not None:
            alone = str(given).lower() == "none"
            players = 1 if alone else read_whole("players", given, 2, limits.SEATS)
            seat = 1 if alone else seat
        if (given := house.pop("seat", None)) is not None:
            if players == 1 and str(given) != "1":
                raise AmbiguousError(
                    t"A seat needs {named('players')}: how many are at the table?", "players"
                )
            seat = given
        seat = read_whole("seat", seat, 1, players)
        fraction = read_fraction("fraction", house.pop("fraction", self.fraction))
        return Seating(HouseRules.read(house, self.rules), players, seat - 1, fraction)

    def texts(self) -> dict[str, str]:
        """Every setting, as `changed` takes it."""
        rules = {name: text or "none" for name, text in self.rules.texts().items()}
        players = "none" if self.players == 1 else str(self.players)
        fraction = str(self.fraction).removesuffix(".0")
        return {"players": players, "seat": str(self.seat + 1), "fraction": fraction} | rules

    def changes_to(self, other: Seating) -> dict[str, str]:
        own = self.texts()
        return {name: text for name, text in other.texts().items() if text != own[name]}
