"""Putting a game together from what its lines say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardodds import limits
from cardodds.cribbage.play.rules import CRIB_CARDS, Rules, Scores, read_rules
from cardodds.cribbage.records import notation
from cardodds.cribbage.records.deal_draft import DealDraft, Holder
from cardodds.cribbage.records.facts import Fact
from cardodds.cribbage.records.heading import Heading, not_understood
from cardodds.cribbage.records.model import Deal, Hand, at_line
from cardodds.cribbage.records.players import VERSUS, Players, players_in
from cardodds.cribbage.records.record import Record
from cardodds.errors import AmbiguousError, ImpossibleError, LimitError

_PARTS: dict[str, Callable[[str, Rules], object]] = {
    "cut": lambda text, _: notation.read_cut(text),
    "crib": lambda text, _: notation.read_group(text, "A crib", CRIB_CARDS),
    "play": notation.read_play,
    "show": notation.read_show,
}
_MOST_IN_A_DEAL = 60  # for both players together, but for a freak


def read_game(facts: Sequence[Fact], before: Record | None) -> Record:
    """`before` is the game whose players, rules and date go on unless others are given."""
    players = players_in(facts, before.players if before else ())
    rules = _rules_in(facts, len(players.everyone), before.rules if before else None)
    game = _GameDraft(facts, players, Heading(players.names), rules)
    for fact in facts:
        with at_line(fact.line.number):
            if fact.kind == "game" and fact.value == "61" and not before:
                raise AmbiguousError("For a short game, write 'Game to 61'.")
            game.take(fact)
    game.heading.finish(dict(before.tags).get("Date") if before else None)
    return game.finish()


def _rules_in(facts: Sequence[Fact], players: int, before: Rules | None) -> Rules:
    """They are read first, since they say how many cards and scores every other line holds."""
    variants = [fact for fact in facts if fact.kind == "variant"]
    going_on = before and before.players == players and not variants
    options: dict[str, Any] = before.options if before and going_on else {"players": players}
    for fact in facts:
        if fact.kind == "target":
            options["target"] = int(fact.value) if fact.value.isdecimal() else fact.value
        elif fact.kind != "variant":
            continue
        elif fact.value[0] in "lL":
            options["lowball"] = True
        else:
            variant = "five-card" if fact.value[0] in "fF5" else "six-card"
            with at_line(fact.line.number):
                if options.setdefault("variant", variant) != variant:
                    raise AmbiguousError("This game is called both five-card and six-card.")
        with at_line(fact.line.number):
            read_rules(**options)
    return read_rules(**options)


@dataclass
class _GameDraft:
    facts: Sequence[Fact]
    players: Players
    heading: Heading
    rules: Rules
    deals: list[DealDraft] = field(default_factory=list)
    result: Scores | None = None
    comments: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._first = {fact.kind: fact.line.number for fact in reversed(self.facts)}

    def take(self, fact: Fact) -> None:
        line = fact.line.number
        match fact.kind:
            case "comment" if fact.value:
                (self.deals[-1].comments if self.deals else self.comments).append(fact.value)
            case "title":
                self.heading.titles.append(fact.value)
            case "tag" if fact.who.lower() == "round" and self._has_cards and not self.result:
                self._start(line, int(fact.value) if fact.value.isdecimal() else None)
            case "tag":
                self.heading.take_tag(fact.who, fact.value, fact.line)
            case "words" if self._has_cards or (self.deals and not VERSUS.search(fact.value)):
                raise not_understood(fact, "# for a note")
            case "words":
                self.heading.take_words(fact, may_be_tag=line > self._first.get("version", 0))
            case "target" | "variant" if self._has_cards:
                raise ImpossibleError(f"Give the {fact.kind} before the first deal.")
            case "round" if line < max(self._first.get(kind, 0) for kind in ("deal", "players")):
                self.heading.take_tag("Round", fact.value, fact.line)  # of a tournament
            case "deal" | "round":
                self._start(line, int(fact.value) if fact.value else None)
            case "dealer" | "pone":
                self._seat(fact)
            case "score" | "leads" | "trails":
                self._score(line, *self._read_score(fact))
            case "result":
                self._end(self._read_score(fact)[0])
            case "won" | "lost" if fact.value:
                self._end(self._read_score(fact)[0])
            case "keep":
                self._cards(fact, notation.read_hand(fact.value, self.rules))
            case "throw":
                self._cards(fact, Hand((), notation.read_throw(fact.value, self.rules)))
            case "correction":
                deal, correction = (
                    self._deal(line, "play"),
                    notation.read_correction(fact.value, self.rules),
                )
                deal.corrections.append(correction)
                deal.lines["correction"] = line
            case kind if kind in _PARTS:
                deal = self._deal(line, kind)
                if kind in deal.parts:
                    raise ImpossibleError(f"The {kind} is given twice: is a 'Deal' line missing?")
                deal.parts[kind], deal.lines[kind] = _PARTS[kind](fact.value, self.rules), line

    def finish(self) -> Record:
        if not self.deals:
            with at_line(min(self._first.values(), default=1)):
                raise ImpossibleError("This game has no deal: start one like 'Deal 1: 0*-0'.")
        if last := self._opened:
            if not last.score:
                with at_line(last.lines["deal"]):
                    raise ImpossibleError("Both players are marked as the dealer.")
            if last.dealer in (None, self.deals[-2].dealt_by) and self.result in (None, last.score):
                self.result = self.deals.pop().score
                self.deals[-1].comments += last.comments
        deals: list[Deal] = []
        for draft in self.deals:
            deals.append(draft.finish(deals[-1] if deals else None, bool(self.players.names)))
        record = Record(
            self.players.everyone,
            tuple(deals),
            self.result,
            self.rules,
            " ".join(filter(None, self.heading.titles)),
            tuple(self.heading.tags),
            tuple(self.comments),
            lines=self.heading.lines,
        )
        _ = record.replayed  # which refuses what no game could produce
        for fact in self.facts:
            if fact.kind in ("won", "lost"):
                with at_line(fact.line.number):
                    winner = record.winner
                    won = winner == self._subject(fact) % self.rules.sides
                    if winner is None or won == (fact.kind == "lost"):
                        who = "loser" if self.rules.lowball else "winner"
                        raise ImpossibleError(
                            f"The {who}'s score must reach {self.rules.target}: write the result "
                            "like 'Result: 121-105', and 'Target: 61' above a short game."
                        )
        return record

    @property
    def _has_cards(self) -> bool:
        return any(deal.has_cards for deal in self.deals)

    @property
    def _opened(self) -> DealDraft | None:
        """A deal that only a score or a dealer, written after the last one's cards, has begun."""
        if len(self.deals) < 2 or not self.deals[-2].has_cards:
            return None
        return None if self.deals[-1].headed or self.deals[-1].has_cards else self.deals[-1]

    def _start(self, line: int, number: int | None) -> None:
        first = self.deals[0] if len(self.deals) == 1 else None
        if (deal := self._opened) and number in (None, deal.number):
            # The star in a score between two deals could be for either of them.
            deal.dealer = None if deal.score else deal.dealer
        elif first and not (first.headed or first.has_cards):
            if not first.score and number not in (None, 1):
                raise AmbiguousError(f"Say who deals below this line, for deal {number} itself.")
            deal, first.number = first, self._numbered(number or 1, 0)
        else:
            deal = self._add(line, number)
        deal.headed = line

    def _add(self, line: int, number: int | None = None) -> DealDraft:
        last = self.deals[-1] if self.deals else DealDraft(self.rules, 0, {}, None)
        number = self._numbered(last.number + 1 if number is None else number, last.number)
        passed = number - last.number
        due = None if last.dealt_by is None else (last.dealt_by + passed) % self.rules.players
        self.deals.append(DealDraft(self.rules, number, {"deal": line}, due))
        return self.deals[-1]

    def _numbered(self, number: int, last: int) -> int:
        if self.result or number <= last:
            after = "the result" if self.result else f"deal {last}"
            raise ImpossibleError(f"Deal {number} can't follow {after}: is a 'Game' line missing?")
        if number > limits.RECORD_DEALS:
            raise LimitError(f"A game may have at most {limits.RECORD_DEALS} deals.")
        return number

    def _deal(self, line: int, part: Holder) -> DealDraft:
        """The deal that a hand or another part belongs to."""
        last = self.deals[-2] if self._opened else None
        if last and not (last.score or "play" in last.parts or part in (*last.hands, *last.parts)):
            raise AmbiguousError(
                "A score or a dealer comes among this deal's cards: write it above them, or "
                "start the next deal with a 'Deal' line."
            )
        return self.deals[-1] if self.deals and not self.result else self._add(line)

    def _seat(self, fact: Fact) -> None:
        players = self.rules.players
        dealer = (self.players.number(fact.who) - (fact.kind == "pone")) % players
        deal = self.deals[-1] if self.deals else self._add(fact.line.number)
        # The deal passes left, so after its cards the next player's deal is the next one.
        if deal.has_cards and not fact.value and deal.dealt_by == (dealer - 1) % players:
            deal = self._add(fact.line.number)
        deal.set_dealer(dealer)

    def _read_score(self, fact: Fact) -> tuple[Scores, int | None]:
        """The scores in the players' order, and who has the star."""
        score, star = notation.read_score(fact.value, self.rules)
        if fact.kind in ("score", "result") and not fact.who:
            if not self.players.in_order and star is None and score[0] != score[1]:
                raise AmbiguousError("Say whose score is first, with 'Players: North vs South'.")
            return score, star
        if self.rules.players > 2:
            raise AmbiguousError("Write this as a plain score, in the order of the players.")
        first = self._subject(fact)
        if fact.other and self.players.number(fact.other) == first:
            raise ImpossibleError("Both scores are given to one player.")
        if fact.kind not in ("score", "result"):
            behind = fact.kind in ("trails", "lost")
            first ^= (score[0] < score[1]) ^ behind ^ self.rules.lowball
        return (score[first], score[1 - first]), None if star is None else star ^ first

    def _subject(self, fact: Fact) -> int:
        """A line that names nobody, such as "Won 121-99", is about whoever wrote the record."""
        if fact.who:
            return self.players.number(fact.who)
        if (me := self.players.find("me")) is not None:
            return me
        holders = {holder for deal in self.deals for holder in deal.hands}
        if fact.kind == "keep" or holders == {1} or not self.players.in_order:
            raise AmbiguousError("Say which player this is about: start the line with a name.")
        return 0

    def _score(self, line: int, score: Scores, dealer: int | None) -> None:
        if self.rules.target in score:
            if self.deals and self.deals[-1].headed == line:
                self.deals.pop()  # "Deal 11: 121-105" is only the result
            self._end(score)
            return
        deal = self.deals[-1] if self.deals else self._add(line)
        from_nothing = len(self.deals) == 1 and deal.number == 1 and not deal.score
        if deal.has_cards and from_nothing and sum(score) > _MOST_IN_A_DEAL:
            raise AmbiguousError(
                "A score below a deal's cards is the score after it, and this deal starts from "
                "0-0: write the score before it above its cards."
            )
        if deal.has_cards or (deal.score not in (None, score) and deal.headed != line):
            deal = self._add(line)
        elif deal.score not in (None, score):
            raise ImpossibleError(f"Deal {deal.number} is given two scores to start from.")
        deal.score, deal.lines["deal"] = score, line
        if self.rules.players > self.rules.sides:
            deal.starred = dealer
        else:
            deal.set_dealer(dealer)

    def _end(self, score: Scores) -> None:
        if self.result not in (None, score) or not self.deals:
            raise ImpossibleError(
                f"A result comes once, after the deals. A deal starts below {self.rules.target}."
            )
        self.result = score

    def _cards(self, fact: Fact, hand: Hand) -> None:
        holder = self._holder(fact)
        self._deal(fact.line.number, holder).add_cards(holder, hand, fact.line.number)

    def _holder(self, fact: Fact) -> Holder:
        if fact.who:
            seated = self.players.is_seat(fact.who)
            return fact.who.lower() if seated else self.players.number(fact.who)
        hands = self.deals[-1].hands if self.deals else {}
        on_its_line = [holder for holder, (_, line) in hands.items() if line == fact.line.number]
        lacking = [
            holder
            for holder, (hand, _) in hands.items()
            if (not hand.thrown if fact.kind == "throw" else len(hand.kept) != self.rules.kept)
        ]
        if len(holders := on_its_line[-1:] or lacking or [*hands]) == 1:
            return holders[0]
        if holders:
            raise AmbiguousError("Say whose cards these are, like 'North threw 7 9'.")
        return self._subject(fact._replace(kind="keep"))
