"""A game as it was written down. What was left out stays out: `replay` works out the rest."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cardodds import limits
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.records.model import VERSION_LINE, Deal
from cardodds.cribbage.records.replay import Replayed, replay
from cardodds.cribbage.records.writing import write_deal, write_score


@dataclass(frozen=True)
class Record:
    """One game, or part of one. `str` gives its text; `tags` are such as its date, as written."""

    players: tuple[str, str]
    deals: tuple[Deal, ...]
    result: Scores | None = None
    target: int = HOME
    title: str = field(default="", compare=False)
    tags: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = field(default=(), compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)  # of its tags

    @cached_property
    def replayed(self) -> tuple[Replayed, ...]:
        return replay(self.deals, self.rules, self.players, self.result)

    @property
    def rules(self) -> Rules:
        return Rules(target=self.target)

    @property
    def score(self) -> Scores:
        """The last score known."""
        return self.replayed[-1].end or self.replayed[-1].start

    @property
    def winner(self) -> int | None:
        return self.rules.winner(self.score)

    def __str__(self) -> str:
        """A game starts with its version line and ends with a blank one, so texts can be joined."""
        lines = [VERSION_LINE]
        if self.title:
            # Many lines of title were joined into one, which must again fit the limit.
            parts = textwrap.wrap(self.title, limits.RECORD_LINE // 2, break_on_hyphens=False)
            lines += [f"Title: {part}" for part in parts]
        lines += [f"{key}: {value}" for key, value in self.tags]
        lines.append(f"Players: {' vs '.join(self.players)}")
        if self.target != HOME:
            lines.append(f"Target: {self.target}")
        lines += [f"# {comment}" for comment in self.comments]
        for deal in self.deals:
            lines += ["", *write_deal(deal, self.players)]
        if self.result:
            lines += ["", f"Result: {write_score(self.result)}"]
        return "\n".join(lines) + "\n\n"
