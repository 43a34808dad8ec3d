"""What an import did, game by game."""

from dataclasses import dataclass

from cardodds.results import Fields, Report, Result, Table, plural
from cardodds.results.report import Block

ADDED, CHANGED, SKIPPED = "added", "changed", "skipped"
_REPORTED = 30  # JSON has them all


@dataclass(frozen=True)
class Outcome(Fields):
    """One record. `you` is whose decisions are in your history, and `decisions` how many."""

    nullable = ("you",)

    id: int
    first: str
    second: str
    action: str  # added, changed or skipped
    reason: str
    you: str | None
    decisions: int
    players: tuple[str, ...]  # of whom `first` and `second` are two


@dataclass(frozen=True)
class Imported(Result):
    """`added`, `changed` and `skipped` are games' numbers, and `known` is the last two together.

    `decisions` is how many of yours are new to your history. `me` is the name that was given.
    """

    exported = ("added", "changed", "skipped", "known", "decisions", "games")

    games: tuple[Outcome, ...]
    decisions: int
    me: str | None = None

    @property
    def added(self) -> tuple[int, ...]:
        return self._numbers(ADDED)

    @property
    def changed(self) -> tuple[int, ...]:
        return self._numbers(CHANGED)

    @property
    def skipped(self) -> tuple[int, ...]:
        return self._numbers(SKIPPED)

    @property
    def known(self) -> tuple[int, ...]:
        return self._numbers(CHANGED, SKIPPED)

    def report(self) -> Report:
        return self.summary("import again with --me and your name")

    def summary(self, naming: str) -> Report:
        """`naming` is how to say which player you are."""
        # A change matters most, and a skip least.
        games = sorted(self.games, key=lambda game: (CHANGED, ADDED, SKIPPED).index(game.action))
        rows = [
            (str(game.id), " vs ".join(game.players), _in_words(game)) for game in games[:_REPORTED]
        ]
        blocks: list[Block] = [" ".join(self._history(naming))]
        blocks.append(Table(("Game", "Players", "What was done"), rows, labels=2, prose=True))
        if left := len(games) - len(rows):
            blocks.append(f"The table leaves out {left:,} more.")
        return Report(
            f"Added {plural(len(self.added), 'game')}, changed {len(self.changed):,} "
            f"and skipped {len(self.skipped):,}.",
            blocks,
        )

    def _numbers(self, *actions: str) -> tuple[int, ...]:
        return tuple(game.id for game in self.games if game.action in actions)

    def _history(self, naming: str) -> list[str]:
        games = {game.id: game for game in self.games}.values()
        strangers = [game for game in games if game.you is None]
        sparse = [game for game in games if game.you and not game.decisions]
        if self.decisions:
            words = [f"{plural(self.decisions, 'decision')} of yours joined your history."]
        elif any(game.decisions for game in games):
            words = ["Nothing new joined your history, which already has your decisions."]
        else:
            words = ["Nothing joined your history."]

        def where(some: list[Outcome]) -> str:
            return f"game {some[0].id}" if len(some) == 1 else plural(len(some), "game")

        if strangers:
            lack = f"is called {self.me}" if self.me else "is known to be you"
            words.append(
                f"Neither player of {where(strangers)} {lack}. If you are one, such as "
                f"{strangers[0].first} or {strangers[0].second}, {naming}."
            )
        if sparse:
            words.append(
                f"Too few of your cards are written in {where(sparse)} to grade a decision: "
                "a throw needs all that you were dealt, and a card laid all that you kept."
            )
        return words


def _in_words(game: Outcome) -> str:
    return game.action.capitalize() + (f": {game.reason}" if game.reason else "")
