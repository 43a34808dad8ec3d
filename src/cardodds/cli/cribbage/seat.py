"""Your seat at the terminal: the board and the cards drawn, and questions asked until answered."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from cardodds.cards import Card, read_cards, spell
from cardodds.coach.errors import NotFoundError, StaleMoveError, StorageError
from cardodds.cribbage.contest.programs import PlayerError
from cardodds.cribbage.play.game import skunks
from cardodds.cribbage.play.suits import matching
from cardodds.errors import CardOddsError
from cardodds.render.terminal import Terminal
from cardodds.results import Report, Result, Table

if TYPE_CHECKING:
    from cardodds.coach import GameView
    from cardodds.cribbage.reviewing.positions import TableCard


COLOURS = ("green", "magenta", "cyan")  # by side, yours first
_LANE, _GROUP, _NAME = 60, 5, 6  # holes in a lane and between gaps; letters of a name
_HINTED = 5  # options
_QUIT = ("quit", "exit", "stop")  # but not q, which is a queen


class Seat(Terminal):
    def __init__(self) -> None:
        super().__init__()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def gap(self) -> None:
        self.console.print()

    def ask[Answer](
        self,
        prompt: str,
        take: Callable[[str], Answer],
        words: Mapping[str, Callable[[], object]],
        pair_from: Sequence[Card] = (),
    ) -> Answer:
        """Ask until `take` accepts a line. `quit` raises `EOFError`, as the end of input does.

        Two cards of `pair_from` may come on a line each, and `undo` takes back the first.
        """
        first = ""
        while True:
            asked = f"Throw {spell(read_cards(first))} and" if first else prompt
            line = input(f"{self.text(asked).plain} > ").strip(" \t\r\ufeff")
            if not sys.stdin.isatty():
                self.say(line[:80])
            if line.lower() in _QUIT:
                raise EOFError
            try:
                if first and line.lower() in ("undo", ""):
                    first = ""
                elif line.lower() in words:
                    words[line.lower()]()
                elif not first and _is_one_of(line, pair_from):
                    first = line
                else:
                    line, first = f"{first} {line}" if first and _is_one(line) else line, ""
                    return take(line)
            except NotFoundError, PlayerError, StaleMoveError, StorageError:
                raise
            except CardOddsError as error:
                self.say(str(error), "yellow")

    def advise(self, advice: Result) -> None:
        """The answer, its reason and the top of its table."""
        report = advice.report()
        table = next((block for block in report.blocks if isinstance(block, Table)), None)
        top = table and (replace(table, rows=table.rows[:_HINTED]) if table.best else table)
        self.gap()
        self.show(Report(report.headline, [*report.blocks[:1], *filter(None, [top])]))
        self.gap()

    def board(self, view: GameView) -> None:
        hole, back, front, skunk = "·○●│" if self.symbols else ".oO|"
        has_skunks = len(view.sides) == 2 and view.game != "lowball"
        self.gap()
        for first in range(1, view.target, _LANE):
            if first > 1:
                self.gap()
            for side in range(len(view.sides)):
                name = view.players[side] if view.sides == view.players else ("We", "They")[side]
                lane = self.text(f"{name[:_NAME]:<{_NAME}} ", COLOURS[side])
                pegs = {view.back_pegs[side]: back, view.scores[side]: front}
                last = view.target if view.target <= first + _LANE else first + _LANE - 1
                for place in range(first, last + 1):
                    line = has_skunks and skunks(place - 1, view.target) > skunks(
                        place, view.target
                    )
                    if place > first and (line or place % _GROUP == 1):
                        lane.append(skunk if line else " ", "dim default")
                    lane.append(pegs.get(place, hole), "bold" if place in pegs else "dim default")
                self.console.print(lane, no_wrap=True, crop=True)
        self.gap()

    def score(self, view: GameView) -> Text:
        dealing = view.dealer % len(view.sides)
        names = (
            self.text(f"{name} {points}{'*' * (side == dealing)}", f"bold {COLOURS[side]}")
            for side, (name, points) in enumerate(zip(view.sides, view.scores, strict=True))
        )
        return Text("  ").join(names)

    def cards(self, held: Sequence[Card], cut: Card | None, note: str = "") -> None:
        """The hand face up, and the cut beside it."""
        top, side, bottom = ("╭───╮", "│", "╰───╯") if self.symbols else ("+---+", "|", "+---+")
        rows = [Text(), Text(), Text()]
        for place, card in enumerate((*held, cut) if cut else held):
            before = "   cut " if place == len(held) else " " * bool(place)
            rows[0].append(" " * len(before) + top, "dim")
            rows[1].append(before + side, "dim")
            rows[1].append(self.text(f"{card.face:>3}", "bold"))
            rows[1].append(side, "dim")
            rows[2].append(" " * len(before) + bottom, "dim")
        rows[1].append(self.text(f"   {note}" if note else "", "dim"))
        self.console.print(Text("\n").join(rows), no_wrap=True, crop=True)

    def pile(self, plays: Sequence[TableCard], seats: Sequence[str]) -> None:
        """The play so far: whose each card is, and which are in the running count."""

        def whose(play: TableCard) -> str:
            return "you" if play.mine else "they" if len(seats) == 2 else seats[play.seat]

        for current, group in groupby(plays, lambda play: play.current):
            laid = [
                f"{who} {spell(play.card for play in run)}" for who, run in groupby(group, whose)
            ]
            self.say(f"{'On the table' if current else 'Turned down'}: {', '.join(laid)}")


def _is_one(line: str) -> bool:
    with suppress(CardOddsError):
        return len(read_cards(line)) == 1
    return False


def _is_one_of(line: str, cards: Sequence[Card]) -> bool:
    return _is_one(line) and bool(matching(read_cards(line)[0], cards))
