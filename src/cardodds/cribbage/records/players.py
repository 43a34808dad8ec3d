"""Who plays a game, and in which order its scores give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardodds.cribbage.play.rules import SEATS
from cardodds.cribbage.records.facts import Fact
from cardodds.cribbage.records.model import at_line
from cardodds.cribbage.records.notation import name_key, read_name, read_names, read_players
from cardodds.cribbage.records.phrases import WORD_OF_A_NAME
from cardodds.errors import AmbiguousError, UnreadableError, quoted

_UNNAMED, _STAND_INS = ("Player 1", "Player 2"), ("Opponent", "Other")
_ME = ("me", "i", "my", "mine")
_THEY = ("he", "she", "they", "his", "her", "their")
_SIDE = rf"(?<![-\w'])(?:(?=[A-Z]){WORD_OF_A_NAME} (?=[A-Z]))?{WORD_OF_A_NAME}"
VERSUS = re.compile(r"\b(?:vs?|versus|against)\b\.?", re.IGNORECASE)
# Each way to part two names, with how many must be known to be players.
_PAIRS = [
    (re.compile(rf"(?:({_SIDE}) |^)(?i:{VERSUS.pattern}) ({_SIDE})"), 0),
    (re.compile(rf"({_SIDE})(?i: and | plays | played | ?[&/] ?)({_SIDE})"), 1),
    (re.compile(rf"(?=({_SIDE})(?:, | - )({_SIDE}))"), 2),
]


@dataclass
class Players:
    """The players that are named, in order. Three or four are always all named."""

    names: list[str]
    in_order: bool = True  # whether there is no doubt about that order

    @property
    def everyone(self) -> tuple[str, ...]:
        others = [name for name in _STAND_INS if self.find(name) is None]
        return (*self.names, *others)[: max(2, len(self.names))] if self.names else _UNNAMED

    def find(self, name: str) -> int | None:
        for key in (str.casefold, _key):
            if key(name) in (keys := [*map(key, self.names)]):
                return keys.index(key(name))
        return None

    def number(self, name: str) -> int:
        player = self.find(name)
        if (
            player is None
            and name.lower() in _THEY
            and len(self.names) <= 2
            and (me := self.find("me")) is not None
        ):
            return 1 - me
        if player is None:
            raise UnreadableError(
                f"{quoted(name)} is neither {' nor '.join(map(quoted, self.everyone))}, "
                "nor a line such as Cut, Play or Crib."
            )
        return player

    def is_seat(self, name: str) -> bool:
        return name.lower() in SEATS and self.find(name) is None


def players_in(facts: Sequence[Fact], before: Sequence[str] = ()) -> Players:
    """From a `Players:` line, or a heading, or the game before, or else as first named."""
    for fact in reversed(facts):
        if fact.kind == "players":
            return Players([*read_players(fact.value)])
    named = _named(facts)
    pairs: list[tuple[str, ...]] = []
    for fact in facts:
        if fact.kind == "words" or (fact.kind, fact.who.lower()) == ("tag", "event"):
            with at_line(fact.line.number):
                pair = rivals(fact.value, [*named], sure=fact.kind == "words")
                pairs += [read_names(pair)] if pair else []
                if pair and [*map(_key, pair)] != [*map(_key, pairs[0])]:
                    raise AmbiguousError("Say who plays once, like 'Players: North vs South'.")
    if pairs:
        return Players([*pairs[0]])
    known = [] if before == _UNNAMED else [*before]
    players = Players(known[:1] if known and known[1] in _STAND_INS else [*known])
    holders = [_key(fact.who) for fact in facts if fact.kind == "keep" and fact.who]
    for name, fact in named.items():
        if len(players.names) < 2 and players.find(name) is None:
            with at_line(fact.line.number):
                if name == "Me" and holders and "me" not in holders:
                    raise AmbiguousError(f"Write the player's name for {quoted(fact.who)}.")
                players.names.append(read_name(name))
    if players.names and not known:
        # "South deals", above North's cards, leaves a doubt about whose score comes first.
        hints = (fact.who for fact in facts if fact.kind in ("dealer", "pone", "keep"))
        firsts = {players.find(name) for name in (next(hints, ""), *holders[:1])}
        players.in_order = 1 not in firsts or any(fact.other for fact in named.values())
    return players


def rivals(words: str, names: Sequence[str], sure: bool = True) -> tuple[str, str] | None:
    """The two players that some words set against each other, spelt as in `names` if there."""
    for pattern, needed in _PAIRS:
        for found in pattern.finditer(words):
            second = _same(found[2], names)
            # "v Bob" is written by the player who isn't Bob.
            writer = next((name for name in names if name != second), "Me")
            first = _same(found[1], names) if found[1] else writer
            if bool(first) + bool(second) >= max(needed, not sure) and (
                first != second or not first
            ):
                return first or found[1], second or found[2]
    return None


def _same(side: str, names: Sequence[str]) -> str | None:
    """The name, if any, that this is a longer or shorter form of."""
    words = set(_key(side).split())
    alike = [name for name in names if words <= (own := set(_key(name).split())) or own <= words]
    return min(alike, key=lambda name: _key(name) != _key(side), default=None)


def _named(facts: Sequence[Fact]) -> dict[str, Fact]:
    """Each player that the deals name, with the fact that first does. Cards and scores lead."""
    named: dict[str, tuple[str, Fact]] = {}
    for fact in sorted(facts, key=lambda fact: fact.kind in ("dealer", "pone")):
        if fact.kind not in ("tag", "title", "comment"):
            for name in filter(None, (fact.who, fact.other)):
                if name.lower() not in (*SEATS, *_THEY):
                    spelt = "Me" if name.lower() in _ME[1:] else name
                    named.setdefault(_key(name), (spelt, fact))
    keeps = [fact for fact in facts if fact.kind == "keep"]
    if keeps and not keeps[0].who and not named:
        return {"Me": keeps[0]}
    return dict(named.values())


def _key(name: str) -> str:
    return "me" if name.lower() in _ME else name_key(name)
