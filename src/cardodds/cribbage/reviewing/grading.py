"""One decision against the best that was open to the player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardodds.cards import Card, Cards, read_cards, spell
from cardodds.cribbage.advice.pegging import reasons as card_reasons
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.advice.pegging.options import Lay
from cardodds.cribbage.advice.throwing import reasons as throw_reasons
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.advice.throwing.options import Option
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.engine.stakes import WIN_POINTS, Aim, stakes
from cardodds.cribbage.exact.show import MOST_POINTS
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import SIX_CARD, Rules, ShowPoints
from cardodds.cribbage.play.seat_view import COUNT
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.records.model import from_the
from cardodds.cribbage.reviewing.positions import Position
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    UnreadableError,
    named,
    quoted,
    read_flag,
    within,
)
from cardodds.results import Fields, percent, plural, points

type Choice = tuple[Card, ...] | int  # the cards thrown or laid, or the points claimed

# The chance to win that each label stays under. In a close game a point is worth about 2%.
LABELS = {"best": 0.0005, "good": 0.005, "inaccuracy": 0.015, "mistake": 0.04, "blunder": 2.0}
ERRORS = ("inaccuracy", "mistake", "blunder")
_POINT = 0.01  # what a point counts for once the chance to win says nothing
_CLOSE_POINT = 0.02  # and in a game that is judged by points alone
_NINETEEN = 19
_DECIDED = 0.1  # points start to count when either side's chance is below this
_LAST_STRETCH = 40  # holes from home, over which more and more points come too late to be pegged


@dataclass(frozen=True)
class Decision(Fields):
    """`loss` is in chance to win and `cost` in points, each against `best`.

    There is no `loss` in a game that is judged by points alone.
    `cost` is below zero where the best choice gives up points for a better chance. In a review,
    `player` counts from 0 in the order named. `match_points` is the loss in those, if they are
    the aim.
    """

    exported = (
        *("deal", "player", "kind", "played", "best", "loss", "cost", "match_points", "label"),
        *("reason", "position"),
    )

    position: Position
    played: Choice
    best: Choice
    loss: float | None
    cost: float
    label: str
    reason: str
    match_points: float | None = None
    deal: int | None = None
    player: int | None = None

    @property
    def kind(self) -> str:
        return self.position.kind

    @property
    def is_error(self) -> bool:
        return self.label in ERRORS

    @property
    def verdict(self) -> str:
        """The label and the cost, in a sentence."""
        label = self.label.capitalize()
        if self.kind == COUNT:
            return f"{'Right' if self.label == 'best' else label}: it counts {self.best}."
        if self.label == "best":
            return f"{label}: {write_choice(self.played)}."
        best, played = write_choice(self.best), write_choice(self.played)
        return f"{label}: {best} is best; {played} costs {self.price}."

    @property
    def price(self) -> str:
        """What it gave up, in words."""
        in_points = f"{points(self.cost)} points"
        if self.loss is None:
            return in_points
        also = f" and {in_points}" * (self.cost >= 0.005)
        return f"{percent(self.loss)} in the chance to win{also}"


def read_aim(match_points: bool, rules: Rules) -> bool:
    """Whether to aim at a tournament's points, which only a race between two players has."""
    if (aimed := read_flag("match_points", match_points)) and not rules.has_chances:
        raise ImpossibleError(
            t"There are no {named('match_points')} in {rules.name} cribbage.", "match_points"
        )
    return aimed


def write_choice(choice: Choice) -> str:
    return str(choice) if isinstance(choice, int) else spell(choice)


def read_choice(position: Position, answer: Cards) -> Choice:
    """A legal move from what a player typed. A rank is enough where it leaves no doubt."""
    if position.kind == COUNT:
        claim, count = _read_claim(answer), position.advice()
        assert isinstance(count, Count)
        # No hand scores nineteen, so players say it for none. For any other hand it is a slip.
        if claim == _NINETEEN and count.total:
            raise AmbiguousError(
                "No hand scores 19, so players say it for a hand with nothing. "
                "Claim 0 if you mean that, or count again.",
                "points",
            )
        return 0 if claim == _NINETEEN else claim
    return in_order(position.view.chosen(read_cards(answer, "cards")))


def _read_claim(answer: object) -> int:
    if isinstance(answer, str):
        if not (answer.strip().isdecimal() and len(answer) < 10):
            raise UnreadableError(f"{quoted(answer)} is not a count: give its points.", "points")
        answer = int(answer)
    return within("points", answer, 0, MOST_POINTS)


def grade(position: Position, played: Choice, match_points: bool = False) -> Decision:
    """Judge a legal choice, such as `read_choice` gives."""
    advice = position.advice(match_points)
    if isinstance(advice, Count):
        assert isinstance(played, int)
        rules = position.rules if position.rules.muggins else SIX_CARD.with_muggins()
        return grade_count(position, advice, rules.settled(played, advice.total), match_points)
    assert not isinstance(played, int)
    if isinstance(advice, Peg):
        best = advice.options[0]
        lay = next(lay for lay in advice.options if lay.card.rank == played[0].rank)
        if lay.card.rank == best.card.rank:
            return _against(position, played, played, best, lay, 0.0, advice.why)
        reason = card_reasons.compare(advice, best, replace(lay, card=played[0]))
        return _against(position, played, (best.card,), best, lay, best.net - lay.net, reason)
    return _grade_throw(position, advice, played)


def _grade_throw(position: Position, advice: Discard, played: tuple[Card, ...]) -> Decision:
    best = advice.best
    throw = next(each for each in advice.options if sorted(each.throw) == sorted(played))
    level = (throw.win, throw.match_points) == (best.win, best.match_points)
    if level and (abs(float(throw.cost)) < 1e-9 or not throw_reasons.points_matter(best)):
        same = sorted(best.throw) == sorted(played)
        reason = advice.why if same else f"Throwing {spell(best.throw)} is just as good."
        return _against(position, played, played, best, throw, 0.0, reason)
    reason = throw_reasons.compare(advice, best, throw)
    return _against(position, played, best.throw, best, throw, float(throw.cost), reason)


def _against(
    position: Position,
    played: Sequence[Card],
    better: Sequence[Card],
    best: Option | Lay,
    chosen: Option | Lay,
    cost: float,
    reason: str,
) -> Decision:
    if best.win is None or chosen.win is None:
        label = _label(cost * _CLOSE_POINT)
        return Decision(position, tuple(played), tuple(better), None, cost, label, reason)
    loss = harm = round(max(0.0, best.win - chosen.win), 6)
    match_loss = None
    if best.match_points is not None and chosen.match_points is not None:
        match_loss = round(best.match_points - chosen.match_points, 6)
        harm = match_loss / WIN_POINTS
    decided = max(0.0, 1 - min(best.win, 1 - best.win) / _DECIDED)
    usable = min(1.0, (HOME - max(position.view.score)) / _LAST_STRETCH)
    label = _label(max(harm, decided * usable * cost * _POINT))
    return Decision(position, tuple(played), tuple(better), loss, cost, label, reason, match_loss)


def grade_count(
    position: Position, count: Count, shown: ShowPoints, match_points: bool
) -> Decision:
    claim = shown.points if shown.claimed is None else shown.claimed
    missed, reason = shown.total - shown.points, f"{count.aloud.capitalize()}."
    if missed:
        reason += f" You missed {plural(missed, 'point')}."
    elif shown.muggins:
        reason += f" You claimed {shown.muggins} too many, which the other side pegs."
    loss = _miscount_loss(position, shown, "win")
    # A wrong count is an error however little it costs, and the more so the further out it is.
    label = _label(max(loss or 0, abs(shown.total - claim) * _POINT))
    match_loss = _miscount_loss(position, shown, "match points") if match_points else None
    cost = float(missed + shown.muggins if position.score else shown.muggins)
    return Decision(position, claim, shown.total, loss, cost, label, reason, match_loss)


def _miscount_loss(position: Position, shown: ShowPoints, aim: Aim) -> float | None:
    if not position.rules.is_usual:
        return None
    if not position.score:
        return 0.0
    by_seat = from_the(position.standing[:2], position.seat)
    right, pegged = (
        SIX_CARD.after_show(by_seat, position.seat, each)
        for each in (ShowPoints(shown.total), shown)
    )
    worths = stakes(aim, position.seat)
    return max(0.0, float(worths[right] - worths[pegged]))


def _label(harm: float) -> str:
    return next(label for label, most in LABELS.items() if harm < most)
