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
from cardodds.cribbage.records.model import swapped
from cardodds.cribbage.reviewing.positions import Position, in_order
from cardodds.errors import (
    UnreadableError,
    quoted,
    within,
)
from cardodds.results import Fields, percent, plural, points

type Choice = tuple[Card, ...] | int  # the cards thrown or laid, or the points claimed

# The chance to win that each label stays under. In a close game a point is worth about 2%.
LABELS = {"best": 0.0005, "good": 0.005, "inaccuracy": 0.015, "mistake": 0.04, "blunder": 2.0}
ERRORS = ("inaccuracy", "mistake", "blunder")
_POINT = 0.01  # what a point counts for once the chance to win says nothing
_DECIDED = 0.1  # points start to count when either side's chance is below this
_LAST_STRETCH = 40  # holes from home, over which more and more points come too late to be pegged


@dataclass(frozen=True)
class Decision(Fields):
    """`loss` is in chance to win and `cost` in points, each against `best`.

    `cost` is below zero where the best choice gives up points for a better chance. In a review,
    `player` is 0 or 1 in the order named. `match_points` is the loss in those, if they are the aim.
    """

    exported = (
        *("deal", "player", "kind", "played", "best", "loss", "cost", "match_points", "label"),
        *("reason", "position"),
    )

    position: Position
    played: Choice
    best: Choice
    loss: float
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
        return (
            f"{label}: {write_choice(self.best)} is best; {write_choice(self.played)} costs "
            f"{percent(self.loss)} in the chance to win"
            f"{f' and {points(self.cost)} points' if self.cost >= 0.005 else ''}."
        )


def write_choice(choice: Choice) -> str:
    return str(choice) if isinstance(choice, int) else spell(choice)


def read_choice(position: Position, answer: Cards) -> Choice:
    """A legal move from what a player typed. A rank is enough where it leaves no doubt."""
    if position.kind == COUNT:
        return _read_claim(answer)
    return in_order(position.view.chosen(read_cards(answer, "cards")))


def _read_claim(answer: object) -> int:
    if isinstance(answer, str):
        if not (answer.strip().isdecimal() and len(answer) < 10):
            raise UnreadableError(f"{quoted(answer)} is not a count: give its points.", "points")
        answer = int(answer)
    claim = within("points", answer, 0, MOST_POINTS)
    return 0 if claim == 19 else claim  # no hand scores nineteen, so players say it for none


def grade(position: Position, played: Choice, match_points: bool = False) -> Decision:
    """Judge a legal choice, such as `read_choice` gives."""
    advice = position.advice(match_points)
    if isinstance(advice, Count):
        assert isinstance(played, int)
        return grade_count(
            position, advice, Rules(muggins=True).settled(played, advice.total), match_points
        )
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
    assert best.win is not None
    assert chosen.win is not None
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
    total = shown.points + shown.muggins
    right, pegged = (
        SIX_CARD.after_show(
            swapped(position.standing[:2], not position.dealer), position.dealer, each
        )
        for each in (ShowPoints(total), shown)
    )

    def loss(aim: Aim) -> float:
        worths = stakes(aim, int(position.dealer))
        return max(0.0, float(worths[right] - worths[pegged])) if position.score else 0.0

    reason = f"{count.aloud.capitalize()}."
    if shown.muggins:
        reason += f" You missed {plural(shown.muggins, 'point')}."
    # A wrong count is an error however little it costs, and the more so the further out it is.
    label = _label(max(loss("win"), abs(total - claim) * _POINT))
    match_loss = loss("match points") if match_points else None
    cost = float(2 * shown.muggins if position.score else shown.muggins)
    return Decision(position, claim, total, loss("win"), cost, label, reason, match_loss)


def _label(harm: float) -> str:
    return next(label for label, most in LABELS.items() if harm < most)
