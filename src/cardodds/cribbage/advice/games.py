"""Which games have which advice."""

from cardodds.cribbage.play.rules import Rules
from cardodds.errors import ImpossibleError, named


def check_has_chances(rules: Rules) -> None:
    if rules.lowball:
        raise ImpossibleError(t"Lowball advice is by points: leave out {named('score')}.", "score")
    if not rules.has_chances:
        raise ImpossibleError(t"Advice at a {named('score')} is for 2 players.", "score")
