"""Cards picked from a deck. A tap edits the same text that could be typed, so both agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardodds.cards import PACK, read_cards
from cardodds.cribbage.play.rules import SEATS
from cardodds.cribbage.play.sequence import read_marks
from cardodds.errors import CardOddsError
from cardodds.web.reading import Form

_SUITED = frozenset(map(str, PACK))
_MOST_DRAWN = 26  # cards in one row; any before them are still in its text


@dataclass(frozen=True)
class Slot:
    name: str  # of its field
    label: str
    least: int = 0
    most: int | None = None
    goes: bool = False  # it is a play, so it takes `go`
    bowers: int | None = None  # the suit whose jacks may be typed as right and left

    def words(self, text: str) -> list[str]:
        if not self.goes:
            return list(map(str, read_cards(text, self.name, extras=True, trump=self.bowers)))
        return [
            f"{'' if seat is None else SEATS[seat] + ':'}{card or 'go'}"
            for card, seat, *_ in read_marks(text, self.name)
        ]


class Picker:
    """Applies a form's `tap` or `drop`, and says what each slot then holds."""

    def __init__(self, slots: Sequence[Slot], form: Form) -> None:
        self.slots, self._form = slots, form
        self.held: dict[str, list[str]] = {slot.name: [] for slot in slots}
        tap, (name, _, dropped) = form.pop("tap", ""), form.pop("drop", "").partition(" ")
        try:
            for slot in slots:
                self.held[slot.name] = slot.words(form[slot.name])
            if dropped:
                self._drop(name, dropped)
            elif tap:
                self._tap(tap)
        except CardOddsError as error:
            form.refuse(error)

    @property
    def picked(self) -> set[str]:
        return {word for words in self.held.values() for word in words} & _SUITED

    @property
    def open(self) -> Slot | None:
        """Where the next tap goes."""
        roomy = (s for s in self.slots if s.most is None or len(self.held[s.name]) < s.most)
        return next(roomy, None)

    @property
    def short(self) -> Slot | None:
        """The first slot that needs more cards before there is a question to answer."""
        return next((slot for slot in self.slots if self.lacks(slot)), None)

    def lacks(self, slot: Slot) -> int:
        return max(slot.least - len(self.held[slot.name]), 0)

    def drawn(self, slot: Slot) -> list[str]:
        return self.held[slot.name][-_MOST_DRAWN:]

    def _tap(self, word: str) -> None:
        if word == "undo":
            if name := next((name for name in reversed(self.held) if self.held[name]), None):
                self._hold(name, self.held[name][:-1])
        elif word in self.picked:
            self._drop(next(name for name, words in self.held.items() if word in words), word)
        elif slot := self.open:
            self._hold(slot.name, self.held[slot.name] + slot.words(word))

    def _drop(self, name: str, word: str) -> None:
        latest_first = self.held.get(name, [])[::-1]
        if word in latest_first:
            latest_first.remove(word)
            self._hold(name, latest_first[::-1])

    def _hold(self, name: str, words: list[str]) -> None:
        self.held[name], self._form[name] = words, " ".join(words)
