"""Luck and skill: why the first player's chance moved in one deal.

Skill is what each side's decisions cost, by what they knew. The cut's luck is the cut that came
against all that could have. With every card known, the rest is how the cards were dealt; with
some missing, only the hands seen count as the deal's luck, and the rest is unattributed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from math import fsum

from cardodds.cribbage.advice.throwing.discarding import discard
from cardodds.cribbage.engine.stakes import SKUNK_POINTS, WIN_POINTS, Aim, stakes
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.model import by_seat
from cardodds.cribbage.records.replay import Replayed
from cardodds.cribbage.reviewing.grading import Decision
from cardodds.results import Fields


@dataclass(frozen=True)
class Split(Fields):
    """All for the first player: `end` is `start` plus the five other parts.

    So the first player's skill is at most 0, and the second's, by their errors, at least 0.
    """

    exported = ("start", "deal", "cut", "luck", "skill", "unattributed", "end")

    start: float
    deal: float
    cut: float
    first_skill: float
    second_skill: float
    unattributed: float
    end: float

    @property
    def luck(self) -> float:
        return self.deal + self.cut

    @property
    def skill(self) -> tuple[float, float]:
        return self.first_skill, self.second_skill


def joined(splits: Sequence[Split]) -> Split:
    """Deals in a row. Where deals are missing between them, that change is unattributed."""
    parts = {
        part.name: fsum(getattr(split, part.name) for split in splits) for part in fields(Split)
    }
    gaps = fsum(later.start - split.end for split, later in pairwise(splits))
    ends = {"start": splits[0].start, "end": splits[-1].end}
    return Split(**parts | ends | {"unattributed": parts["unattributed"] + gaps})


class DealStages:
    """The first player's worth at each stage of a deal that the record shows."""

    def __init__(self, deal: Replayed, decisions: Sequence[Decision], aim: Aim) -> None:
        from cardodds.cribbage.reviewing.worths import Outlook

        self._deal, self._decisions, self._aim = deal, decisions, aim
        dealer, cut = deal.deal.dealer, deal.deal.cut
        self.stages = {"start": self._between(deal.start, 1 - dealer)}
        if cut:
            start = self._from_121(by_seat(deal.start, dealer))
            outlook = Outlook(deal.hands, deal.crib, start, stakes(aim, 1 - dealer))
            cuts = outlook.cuts(cut.suit is not None)
            worths = {each: outlook.worth(each) for each in cuts}
            mean = fsum(chance * worths[each] for each, chance in cuts.items())
            self.stages |= {"throws": mean, "cut": worths[cut]}
            if deal.played_out and not deal.end:
                self.stages["play"] = outlook.worth_after_play(self._from_121(deal.pegged), cut)
        if deal.end:
            self.stages["end"] = self._between(deal.end, dealer)

    def split(self) -> Split:
        deal, stages = self._deal, self.stages
        start, cut = stages["start"], stages.get("cut", 0.0) - stages.get("throws", 0.0)
        first, second = self._skill(self._decisions)
        if deal.counted and all(len(hand.kept) == 4 == 2 * len(hand.thrown) for hand in deal.hands):
            by_cards = self._between(deal.counted, deal.deal.dealer)
            dealt, end = by_cards - start - cut - first - second, stages["end"]
            return Split(start, dealt, cut, first, second, end - by_cards, end)
        dealt = fsum(self._own_luck(seat) for seat in range(2))
        explained = start + dealt + cut + first + second
        most = 1.0 if self._aim == "win" else SKUNK_POINTS
        end = stages.get("end", stages.get("play", min(max(explained, 0.0), most)))
        return Split(start, dealt, cut, first, second, end - explained, end)

    def _skill(self, decisions: Iterable[Decision]) -> tuple[float, float]:
        lost = [0.0, 0.0]
        for each in decisions:
            lost[each.player or 0] += (each.loss if self._aim == "win" else each.match_points) or 0
        return 0.0 - lost[0], lost[1]

    def _own_luck(self, seat: int) -> float:
        """What one player's six cards were worth to the first player, at their best."""
        deal, hand = self._deal, self._deal.hands[seat]
        if len(six := (*hand.kept, *hand.thrown)) != 6:
            return 0.0
        pone, dealer = self._from_121(by_seat(deal.start, deal.deal.dealer))
        score, by_match = (dealer, pone) if seat else (pone, dealer), self._aim != "win"
        best = discard(six, bool(seat), score=score, match_points=by_match).best
        if seat != deal.deal.dealer:  # the first player's own
            return ((best.match_points if by_match else best.win) or 0.0) - self.stages["start"]
        usual = stakes("win", 1 - seat)[dealer, pone]
        return (float(usual) - (best.win or 0.0)) * (WIN_POINTS if by_match else 1)

    def _between(self, scores: Scores, dealt: int) -> float:
        """At scores by player, after a deal by `dealt`."""
        return float(stakes(self._aim, 1 - dealt)[self._from_121(by_seat(scores, dealt))])

    def _from_121(self, scores: Scores) -> Scores:
        head_start = self._deal.rules.head_start
        return scores[0] + head_start, scores[1] + head_start
