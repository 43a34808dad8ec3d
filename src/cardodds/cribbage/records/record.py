"""A game as it was written down. What was left out stays out: `replay` works out the rest."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cardodds import limits
from cardodds.cribbage.play.rules import SIX_CARD, Rules, Scores, read_rules
from cardodds.cribbage.records.model import VERSION_LINE, Deal
from cardodds.cribbage.records.replay import Replayed, replay
from cardodds.cribbage.records.writing import write_deal, write_score

MATCH_POINTS = ("Aim", "match points")  # a tag
_FIRST_TARGETS = (121, 61)  # all that version 1 has


@dataclass(frozen=True)
class Record:
    """One game, or part of one. `str` gives its text; `tags` are such as its date, as written."""

    players: tuple[str, ...]  # in the order of play
    deals: tuple[Deal, ...]
    result: Scores | None = None
    rules: Rules = SIX_CARD  # without muggins, which the shows tell of
    title: str = field(default="", compare=False)
    tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)  # of its tags

    @cached_property
    def replayed(self) -> tuple[Replayed, ...]:
        return replay(self.deals, self.rules, self.players, self.result)

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def match_points(self) -> bool:
        """Whether the players aimed at a tournament's points."""
        tags = ((key, value.lower().replace("-", " ")) for key, value in self.tags)
        return self.rules.has_chances and MATCH_POINTS in tags

    @property
    def version(self) -> int:
        """The oldest that can hold it, so that older releases read all that they can."""
        newer = any(
            deal.corrections or any(show.muggins and show.claimed for show in deal.show)
            for deal in self.deals
        )
        return 2 if newer or not self.rules.is_usual or self.target not in _FIRST_TARGETS else 1

    @property
    def score(self) -> Scores:
        """The last score known."""
        return self.replayed[-1].end or self.replayed[-1].start

    @property
    def winner(self) -> int | None:
        return self.rules.winner(self.score)

    def __str__(self) -> str:
        """A game starts with its version line and ends with a blank one, so texts can be joined."""
        lines = [VERSION_LINE.format(self.version)]
        if self.title:
            # Many lines of title were joined into one, which must again fit the limit.
            parts = textwrap.wrap(self.title, limits.RECORD_LINE // 2, break_on_hyphens=False)
            lines += [f"Title: {part}" for part in parts]
        lines += [f"{key}: {value}" for key, value in self.tags]
        lines.append(f"Players: {' vs '.join(self.players)}")
        if self.rules.players == 2 and not self.rules.is_usual:
            lines.append(f"Variant: {self.rules.name}")
        if self.target != read_rules(self.rules.variant).target:
            lines.append(f"Target: {self.target}")
        lines += [f"# {comment}" for comment in self.comments]
        for deal in self.deals:
            lines += ["", *write_deal(deal, self.players, self.rules)]
        if self.result:
            lines += ["", f"Result: {write_score(self.result)}"]
        return "\n".join(lines) + "\n\n"
