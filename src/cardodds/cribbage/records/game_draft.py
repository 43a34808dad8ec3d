"""A game while its lines are being read."""

import re
from dataclasses import dataclass, field

from cardodds import limits
from cardodds.cribbage.play.game import HOME, TARGETS
from cardodds.cribbage.play.sequence import SEATS
from cardodds.cribbage.records import notation
from cardodds.cribbage.records.deal_draft import DealDraft
from cardodds.cribbage.records.lines import Line
from cardodds.cribbage.records.model import Deal, Record, Scores, at_line
from cardodds.cribbage.records.notation import KEYWORDS, plain_dashes
from cardodds.errors import (
    ImpossibleError,
    LimitError,
    UnreadableError,
    one_of,
    quoted,
)

_DEAL = re.compile(r"deal(?![a-z]) ?#?([^a-z]*|\d+ ?:.*|\d+\b.*\*.*)", re.IGNORECASE)
# Other ways to number a deal: `Hand 3`, or `3)` or `Hand 3:` before a score with its star.
_NUMBERED = re.compile(
    r"(?:hand ?#?(?=\d+:?$|\d+\b.*\*)|(?=\d+ ?[:.)].*\*))(\d+(?:\W+\d+\W+(?:to \W*)?\d+)?\W*)",
    re.IGNORECASE,
)
_VERSUS = re.compile(r" vs?\.? ", re.IGNORECASE)
_STARRED = re.compile(r"(?=.*\*)(?=.*\d)(?:[-\d*:,/ ]|to)+", re.IGNORECASE)
_STAR_ON_NUMBER = re.compile(r"\d\*|\*\d")
_LABEL = re.compile(r"(\*? ?)(.*?) ?(\*|\(dealer\)|\(pone\))?", re.IGNORECASE)
# A line that starts like this is never passed over as a title, even with a slip in it.
_CARD = "(?:10|[2-9atjqkx?])[cdhs♣♦♥♠]?"
_THROW = rf"(?:[(\[]|{notation.THREW}).*"
_LIKE_CARDS = re.compile(rf"(?:{_CARD}[-, ]*){{3,}}.{{0,4}}(?:{_THROW})?|\?", re.IGNORECASE)
_NAME_THEN_HAND = re.compile(
    rf"(?!(?:{_CARD})+\W)([^\W\d]+)[-=,; ]+((?:{_CARD}[-, ]*){{4,6}}{_THROW})", re.IGNORECASE
)
_PARTS = {
    "cut": lambda text: next(iter(notation.read_group(text, "The cut", 1)), None),
    "crib": lambda text: notation.read_group(text, "A crib", 4),
    "play": notation.read_play,
    "show": notation.read_show,
}
_BARE_KEYS = [word for word, kind in KEYWORDS.items() if kind in (*_PARTS, "score", "result")]


@dataclass
class GameDraft:
    line: int = 1
    names: list[str] = field(default_factory=list)
    target: int = HOME
    deals: list[DealDraft] = field(default_factory=list)
    result: Scores | None = None
    # Titles, tags and comments. Those after the last deal's lines may head the next game.
    heading: list[Line] = field(default_factory=list)
    trailing: list[Line] = field(default_factory=list)
    # The pairs of names in titles, kept so that a long heading is read only once.
    _rivals: dict[str, list[str]] = field(default_factory=dict)
    _titles_read: int = 0

    def following(self, line: int, afresh: bool) -> GameDraft:
        """The next game. Unless it has a version line of its own, the players stay."""
        game = GameDraft(line) if afresh else GameDraft(line, [*self.names], self.target)
        titled = [place for place, each in enumerate(self.trailing) if each.is_title]
        start = min(titled, default=len(self.trailing))
        self.trailing, game.heading = self.trailing[:start], self.trailing[start:]
        return game

    def take_title(self, line: Line) -> None:
        """A line above the version line."""
        kind = KEYWORDS.get(line.parts[0].lower())
        free = line.text and kind in (None, "game", "deal")
        self.take(line._replace(text=f"Title: {line.text}") if free else line)

    def take(self, line: Line) -> None:
        key, value = self._split(line)
        if KEYWORDS.get(key.lower()) == "note":
            key, line = "", Line(line.number, "", f"{value} {line.comment}".strip())
        with at_line(line.number):
            taken = bool(line.text) and self._take(line, key, value)
        if taken and self.deals:
            self._settle()
        if not taken or line.comment:
            aside = line._replace(text="") if taken else line
            (self.trailing if self.deals else self.heading).append(aside)

    def finish(self) -> Record:
        if not self.deals:
            with at_line(self.line):
                raise ImpossibleError("This game has no deal: start one like 'Deal 1: 0*-0'.")
        self._settle()
        deals: list[Deal] = []
        for draft in self.deals:
            deals.append(draft.finish(deals[-1] if deals else None, bool(self.names)))
        others = [name for name in ("Opponent", "Other") if self._player(name) is None]
        first, second, *_ = [*self.names, *others] if self.names else ("Player 1", "Player 2")
        written = [line.parts for line in self.heading if line.text and not line.is_title]
        titles = [line.parts[1] for line in self.heading if line.is_title]
        record = Record(
            (first, second),
            tuple(deals),
            self.result,
            self.target,
            " ".join(filter(None, titles)),
            tuple((key.capitalize(), value) for key, value in written),
            tuple(line.comment for line in self.heading if line.comment),
        )
        _ = record.replayed  # which refuses what no game could produce
        return record

    def _split(self, line: Line) -> tuple[str, str]:
        """A line's key and value. The colon may be left out where cards or a score follow."""
        if self._player(line.parts[0].rstrip("*")) is not None:
            return line.parts
        for key in (*self.names, *SEATS, *_BARE_KEYS):
            head, rest = line.text[: len(key) + 1], line.text[len(key) + 1 :].lstrip("-= ")
            if head.casefold() == f"{key.casefold()} " and re.match(
                rf"(?i)(?:{_CARD})+(?![a-z])|\*?\d", rest
            ):
                return key, rest
        found = _NAME_THEN_HAND.fullmatch(plain_dashes(line.text))
        return (found[1], found[2]) if found else line.parts

    def _take(self, line: Line, key: str, value: str) -> bool:
        """Whether the line is part of the game itself, and not a title or a tag."""
        kind, cards = KEYWORDS.get(key.lower()), plain_dashes(value).rstrip(".")
        text = plain_dashes(line.text)
        if found := _DEAL.fullmatch(text) or (
            self._player(key.strip("* ")) is None and _NUMBERED.fullmatch(text)
        ):
            self._start(line.number, found[1])
        elif kind == "deal":
            self._start(line.number, cards)
        elif kind == "players":
            self.names = [*notation.read_players(value)]
        elif kind == "target":
            if self.deals:
                raise ImpossibleError("Give the target before the first deal.")
            self.target = int(one_of("target", cards, [*map(str, TARGETS)]))
        elif kind == "result":
            self._end(notation.read_score(cards, self.target)[0])
        elif kind == "score" or _STARRED.fullmatch(text):
            self._score(line.number, cards if kind else text, None)
        elif kind in _PARTS:
            deal = self._deal(line.number)
            if kind in deal.parts:
                raise ImpossibleError(f"The {kind} is given twice: is a 'Deal' line missing?")
            deal.parts[kind], deal.lines[kind] = _PARTS[kind](cards), line.number
        elif kind or not self._hand(line.number, key, cards):
            if not kind and _STAR_ON_NUMBER.search(text):
                # As a title, this would leave the first deal to start from 0-0.
                raise UnreadableError(
                    f"{quoted(text)} has a score: start its deal like 'Deal 3: 111*-102'."
                )
            return False
        return True

    def _start(self, line: int, text: str) -> None:
        number = None
        if len(numbers := re.findall("[0-9]+", text)) in (1, 3):
            number, text = int(numbers[0]), text.split(numbers[0], 1)[1]
        if text := re.sub(r"^ ?[-:.,;)]?", "", text).strip(" .()[]"):
            self._score(line, text, number, new=True)
        else:
            self._add(line, number)

    def _score(self, line: int, text: str, number: int | None, new: bool = False) -> None:
        score, dealer = notation.read_score(text, self.target)
        if self.target in score:
            self._end(score)
            return
        deal = self.deals[-1] if self.deals and not new else None
        if deal is None or deal.score or "play" in deal.parts:
            deal = self._add(line, number)
        deal.score, deal.lines["deal"] = score, line
        deal.set_dealer(dealer)

    def _add(self, line: int, number: int | None) -> DealDraft:
        last = self.deals[-1].number if self.deals else 0
        number = last + 1 if number is None else number
        if self.result or number <= last:
            after = "the result" if self.result else f"deal {last}"
            raise ImpossibleError(f"Deal {number} can't follow {after}: is a 'Game' line missing?")
        if number > limits.RECORD_DEALS:
            raise LimitError(f"A game may have at most {limits.RECORD_DEALS} deals.")
        if self.deals:
            self._settle_comments()
        self.deals.append(DealDraft(number, {"deal": line}))
        return self.deals[-1]

    def _deal(self, line: int) -> DealDraft:
        return self.deals[-1] if self.deals and not self.result else self._add(line, None)

    def _end(self, score: Scores) -> None:
        if self.result or not self.deals:
            raise ImpossibleError(
                f"A result comes once, after the deals. A deal starts below {self.target}."
            )
        self.result = score

    def _hand(self, line: int, label: str, cards: str) -> bool:
        found = _LABEL.fullmatch(label)
        assert found
        name, mark = found[2], (found[1].strip() or found[3] or "").lower()
        self.names = self.names or self._named_in_title(name)
        player, seat = self._player(name), name.lower() in SEATS
        if player is None and seat and (sitting := self._player(cards)) is not None:
            self._deal(line).set_dealer(sitting ^ SEATS.index(name.lower()) ^ 1)
            return True
        if player is None and not seat:
            if not _LIKE_CARDS.fullmatch(cards) or (not name and cards.isdigit()):
                return False
            if not name:
                raise UnreadableError("Say what these cards are, like 'North: 2-5-J-K (8-9)'.")
            if len(self.names) == 2:
                raise UnreadableError(
                    f"{quoted(name)} is neither {quoted(self.names[0])} nor "
                    f"{quoted(self.names[1])}, nor a line such as Cut, Play or Crib."
                )
            player, self.names = len(self.names), [*self.names, notation.read_name(name)]
        deal = self._deal(line)
        if player is None:
            deal.hands.append((SEATS.index(name.lower()), True, notation.read_hand(cards), line))
        else:
            deal.hands.append((player, False, notation.read_hand(cards), line))
            deal.set_dealer(player ^ (mark == "(pone)") if mark else None)
        return True

    def _named_in_title(self, name: str) -> list[str]:
        """`North vs South` above the deals gives their order, as a Players line would."""
        for line in self.heading[self._titles_read :]:
            if line.is_title and len(names := _VERSUS.split(line.parts[1])) == 2:
                for each in names:
                    self._rivals.setdefault(each.casefold(), names)
        self._titles_read = len(self.heading)
        rivals = self._rivals.get(name.casefold())
        return [*notation.two_names(rivals)] if rivals else []

    def _player(self, name: str) -> int | None:
        folded = [known.casefold() for known in self.names]
        return folded.index(name.casefold()) if name.casefold() in folded else None

    def _settle_comments(self) -> None:
        self.deals[-1].comments += [line.comment for line in self.trailing if line.comment]
        self.trailing = [line._replace(comment="") for line in self.trailing if line.text]

    def _settle(self) -> None:
        """The game goes on, so what trailed its last line belongs to it."""
        self._settle_comments()
        for line in self.trailing:
            if KEYWORDS.get(line.parts[0].lower()) not in ("tag", "title"):
                with at_line(line.number):
                    raise UnreadableError(
                        f"{quoted(line.text)} is not part of a deal: start it with a player's "
                        "name and four cards, with Cut, Play, Crib or Show, or with # for a note."
                    )
        self.heading += self.trailing
        self.trailing = []
