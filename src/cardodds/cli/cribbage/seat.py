"""Your seat at the terminal: the board and the cards drawn, and questions asked until answered."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from cardodds.cards import Card, spell
from cardodds.coach.errors import NotFoundError, StaleMoveError, StorageError
from cardodds.cribbage.contest.programs import PlayerError
from cardodds.cribbage.play.game import skunks
from cardodds.errors import CardOddsError
from cardodds.render.terminal import Terminal
from cardodds.results import Report, Result, Table

if TYPE_CHECKING:
    from cardodds.coach import GameView
    from cardodds.cribbage.reviewing.positions import TableCard


COLOURS = ("green", "magenta")  # yours and your opponent's
_LANE, _GROUP, _NAME = 60, 5, 6  # holes in a lane and between gaps; letters of a name
_HINTED = 5  # options
_QUIT = ("quit", "exit", "stop")  # but not q, which is a queen


class Seat(Terminal):
    def __init__(self) -> None:
        super().__init__()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def gap[Answer](self) -> None:
        self.console.print()

    def ask[Answer](
        self, prompt: str, take: Callable[[str], Answer], words: Mapping[str, Callable[[], object]]
    ) -> Answer:
        """Ask until `take` accepts a line. `quit` raises `EOFError`, as the end of input does."""
        while True:
            line = input(f"{self.text(prompt).plain} > ").strip(" \t\r\ufeff")
            if not sys.stdin.isatty():
                self.say(line[:80])
            if line.lower() in _QUIT:
                raise EOFError
            try:
                if line.lower() not in words:
                    return take(line)
                words[line.lower()]()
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
        self.gap()
        for first in range(1, view.target - 1, _LANE):
            if first > 1:
                self.gap()
            for player, colour in enumerate(COLOURS):
                lane = self.text(f"{view.players[player][:_NAME]:<{_NAME}} ", colour)
                pegs = {view.back_pegs[player]: back, view.scores[player]: front}
                last = first + _LANE - 1
                for place in range(first, last + 1 + (last + 1 == view.target)):
                    if place % _GROUP == 1 and place > first:
                        line = skunks(place - 1, view.target) > skunks(place, view.target)
                        lane.append(skunk if line else " ", "dim default")
                    lane.append(pegs.get(place, hole), "bold" if place in pegs else "dim default")
                self.console.print(lane, no_wrap=True, crop=True)
        self.gap()

    def score(self, view: GameView) -> Text:
        names = (
            self.text(f"{name} {points}{'*' * (player == view.dealer)}", f"bold {colour}")
            for player, (name, points, colour) in enumerate(
                zip(view.players, view.scores, COLOURS, strict=True)
            )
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

    def pile(self, plays: Sequence[TableCard]) -> None:
        """The play so far: whose each card is, and which are in the running count."""
        for current, group in groupby(plays, lambda play: play.current):
            laid = [
                f"{'you' if mine else 'they'} {spell(play.card for play in run)}"
                for mine, run in groupby(group, lambda play: play.mine)
            ]
            self.say(f"{'On the table' if current else 'Turned down'}: {', '.join(laid)}")
