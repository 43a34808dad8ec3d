"""Reading what a player knows of a deal, and refusing what no deal could produce."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any

from cardodds import limits
from cardodds.cards import (
    JESTER,
    KING,
    SUIT_NAMES,
    WIZARD,
    Card,
    Cards,
    read_cards,
    read_suit,
    read_trump,
)
from cardodds.errors import (
    AmbiguousError,
    CardOddsError,
    ImpossibleError,
    LimitError,
    UnreadableError,
    items_of,
    named,
    quoted,
    within,
)
from cardodds.results import plural
from cardodds.tricks.games import Game, HouseRules, read_game
from cardodds.tricks.model.bits import count, first
from cardodds.tricks.model.deal import ALONE, BIDDING, NAMING, OVER, PASS, THROWING, legal
from cardodds.tricks.model.rules import NO_TRUMPS, copies_of
from cardodds.tricks.model.table import Table, cards_in

type Bids = str | int | Iterable[str | int]

_ORDER = re.compile(r"\b(?:order(?:ed)?|pick)(?:[ -]it)?(?:[ -]up)?\b")
_WORD = re.compile(r"[^\s,;]+(?:[ -]+alone\b)?")


def read_position(
    hand: Cards,
    game: str,
    seat: int,
    players: int | None = None,
    turned: Cards | None = None,
    trump: str | None = None,
    bids: Bids | None = None,
    played: Cards | None = None,
    thrown: Cards | None = None,
    house: HouseRules = None,
) -> tuple[Table, int]:
    """The deal so far, with only the asker's hand in it, and the asker's seat from 0."""
    rules = read_game(game, players, house=house)
    seat = within("seat", seat, 1, rules.players) - 1
    face = _one(_read(turned, "turned"), "turned")
    suit = _first_trump(rules, face, trump)
    # The bids come first, since they can settle which jacks are the bowers.
    words = _bid_words(bids)
    bowers = _bowers(rules, face, suit, words)
    own = _read(hand, "hand", bowers)
    rules = read_game(game, players, _hand_size(rules, own), house)
    _check_turned(rules, face, trump)
    pack = _Pack(rules)
    hands = [0] * rules.players
    hands[seat] = sum(pack.take(card, "hand") for card in own)
    table = Table(rules, hands, pack.take(face, "turned") if face else 0, suit)
    _make_bids(table, words)
    _throw(table, seat, _one(_read(thrown, "thrown", bowers), "thrown"))
    for card in _read(played, "played", bowers):
        _play(table, seat, card, pack)
        _check_fit(table, seat, card)
    if trump is not None and rules.calls_trumps and read_trump(trump) != table.deal.trump:
        raise ImpossibleError(
            t"In Euchre the bids set trumps: leave out {named('trump')}.", "trump"
        )
    return table, seat


def read_move(table: Table, answer: Any) -> int:
    """A legal move for the player whose turn it is, and whose hand the table knows."""
    if not isinstance(answer, str | int) and not hasattr(answer, "__index__"):
        raise UnreadableError("An answer is one bid, suit or card.")
    if table.phase == NAMING:
        return read_suit(str(answer))
    if table.phase == BIDDING:
        return _read_bid(table, " ".join(_bid_words(str(answer))))
    bowers = table.trump if table.game.calls_trumps else None
    card = _one(_read(answer if isinstance(answer, str) else [answer], "card", bowers), "card")
    if not card:
        raise UnreadableError("An answer is one bid, suit or card.")
    return _own_card(table, card, "card")


class _Pack:
    """Gives each card its place in the model, and refuses one too many."""

    def __init__(self, game: Game) -> None:
        self.game, self.copies, self.given = game, Counter(game.deck.cards()), Counter[Card]()

    def take(self, card: Card, field: str) -> int:
        if card.suit is None and card.rank <= KING:
            raise AmbiguousError(f"{card} needs its suit, as in {card}S.", field)
        if card not in self.copies:
            raise ImpossibleError(f"{self.game.title} has no {card.name} ({card}).", field)
        if (given := self.given[card]) == self.copies[card]:
            times = "twice" if given == 1 else f"{given + 1} times, but there are only {given}"
            raise ImpossibleError(f"{card} is given {times}.", field)
        self.given[card] += 1
        return 1 << first(copies_of(card)) + given


def _read(cards: Cards | None, field: str, bowers: int | None = None) -> tuple[Card, ...]:
    return () if cards is None else read_cards(cards, field, extras=True, trump=bowers)


def _one(cards: tuple[Card, ...], field: str) -> Card | None:
    if len(cards) > 1:
        listed = quoted(" ".join(map(str, cards)))
        raise ImpossibleError(t"Give one card for {named(field)}, not {listed}.", field)
    return cards[0] if cards else None


def _hand_size(game: Game, hand: tuple[Card, ...]) -> int:
    most = game.cards // game.players
    if game.partners and len(hand) != game.hand_size:
        fault = f"{game.title} deals {game.hand_size} cards each"
    elif not 1 <= len(hand) <= most:
        fault = f"{game.players} players can be dealt from 1 to {most} cards each"
    else:
        return len(hand)
    listed = f": {quoted(' '.join(map(str, hand)))}" if hand else ""
    raise ImpossibleError(
        f"{fault}, but you give {len(hand)}{listed}. Give all that you were dealt, played or not.",
        "hand",
    )


def _first_trump(game: Game, turned: Card | None, trump: str | None) -> int:
    """Trumps as the bidding begins."""
    if game.trump is not None and turned:
        raise ImpossibleError(f"{game.title} turns no card, so leave out {turned}.", "turned")
    if game.calls_trumps and not turned:
        raise ImpossibleError(t"Give the card that was turned up as {named('turned')}.", "turned")
    if turned:
        _Pack(game).take(turned, "turned")
    usual = turned.suit if turned else game.trump
    suit = usual if trump is None or game.calls_trumps else read_trump(str(trump))
    if suit != usual and (usual is not None or turned == JESTER):
        setter = f"The turned {turned}" if turned else game.title
        fact = "no trumps" if usual is None else f"{SUIT_NAMES[usual]} are trumps"
        raise ImpossibleError(f"{setter} means {fact}, not {quoted(trump)}.", "trump")
    if turned == WIZARD and trump is not None and suit is None:
        raise ImpossibleError("After a turned wizard the dealer names a suit.", "trump")
    return NO_TRUMPS if suit is None else suit


def _check_turned(game: Game, turned: Card | None, trump: str | None) -> None:
    spare = game.cards - game.players * game.hand_size
    if turned and not spare:
        raise ImpossibleError(f"Every card is dealt, so {turned} can't be turned.", "turned")
    if spare and not turned and trump is None:
        raise ImpossibleError(
            t"Give the card that was turned up as {named('turned')}. If your table turns "
            t"nothing, give {named('trump')} as a suit or none.",
            "turned",
        )


def _bid_words(bids: Bids | None) -> list[str]:
    text = ",".join(map(str, items_of(() if bids is None else bids))).lower().strip()
    if len(text) > limits.CARD_TEXT:
        raise LimitError(f"Bids may take at most {limits.CARD_TEXT:,} characters.", "bids")
    if re.search(r"(?:^|[,;])\s*[,;]", text):
        raise UnreadableError(f"A bid is missing from {quoted(text)}.", "bids")
    return _WORD.findall(_ORDER.sub("order", " ".join(text.split())))


def _bowers(game: Game, turned: Card | None, suit: int, words: list[str]) -> int | None:
    """The suit whose bowers `right` and `left` mean: trumps, or the suit that is on offer."""
    if not game.calls_trumps or not turned:
        return None
    table = Table(game, [0] * game.players, copies_of(turned), suit)
    _make_bids(table, words)
    return suit if len(words) < game.players else table.trump


def _make_bids(table: Table, words: list[str]) -> None:
    for word in words:
        if table.phase == NAMING:
            raise ImpossibleError(
                t"Give the suit that the dealer named as {named('trump')}.", "trump"
            )
        if table.phase != BIDDING:
            raise ImpossibleError(
                f"The bid {quoted(word)} is out of turn: the bidding is over.", "bids"
            )
        table.push(_read_bid(table, word))


def _read_bid(table: Table, word: str) -> int:
    game = table.game
    if game.calls_trumps:
        bid = _read_call(table, word)
    elif word == "nil" or re.fullmatch("[0-9]{1,9}", word):
        bid = 0 if word == "nil" else int(word)
    else:
        raise UnreadableError(f"{quoted(word)} is not a bid: give a number of tricks.", "bids")
    if bid in table.legal():
        return bid
    if not game.calls_trumps:
        cause = f"there are only {plural(game.hand_size, 'trick')}".replace(
            "are only 1 ", "is only 1 "
        )
        if bid <= game.hand_size:
            cause = "the dealer may not make the bids add up to the tricks"
    elif bid == PASS:
        cause = "the dealer must name a suit"
    elif table.deal.bids_made < game.players:
        cause = "in the first round a player can only order or pass"
    else:
        cause = f"{SUIT_NAMES[table.deal.trump]} were turned down"
    raise ImpossibleError(f"Seat {table.turn + 1} can't bid {quoted(word)}: {cause}.", "bids")


def _read_call(table: Table, word: str) -> int:
    if word == "pass":
        return PASS
    call = re.sub(r"[ -]+alone$", "", word)
    try:
        suit = int(table.deal.trump) if call == "order" else read_suit(call)
    except CardOddsError:
        raise UnreadableError(
            f"{quoted(word)} is not a bid: give pass, order or a suit, and alone may follow the "
            "last two.",
            "bids",
        ) from None
    return suit + ALONE * (call != word)


def _throw(table: Table, seat: int, thrown: Card | None) -> None:
    if table.phase == THROWING and table.turn != seat and not thrown:
        # Another player's throw is hidden, so a card that is in no pack stands for it.
        table.push(first(~table.rules.pack))
    elif thrown and table.phase == THROWING and table.turn == seat:
        table.push(_own_card(table, thrown, "thrown"))
    elif thrown:
        raise ImpossibleError(
            f"You can't have thrown {thrown}: only a Euchre dealer who picks up throws a card.",
            "thrown",
        )


def _play(table: Table, seat: int, card: Card, pack: _Pack) -> None:
    if table.phase == THROWING:
        raise ImpossibleError(t"Give the card that you threw as {named('thrown')}.", "thrown")
    if table.phase < THROWING:
        raise ImpossibleError(
            f"{card} can't be played yet: seat {table.turn + 1} has still to bid.", "bids"
        )
    if table.phase == OVER:
        raise ImpossibleError(f"{card} can't be played: the deal is over.", "played")
    if table.turn == seat:
        return table.push(_own_card(table, card, "played"))
    deal, player = table.deal, f"Seat {table.turn + 1}"
    if table.game.calls_trumps and copies_of(card) & table.turned & ~int(deal.gone):
        if table.turn != table.game.players - 1:
            raise ImpossibleError(f"{player} can't play {card}: the dealer picked it up.", "played")
        return table.push(first(table.turned))
    if card in cards_in(deal.hands[seat]) and pack.given[card] == pack.copies[card]:
        raise ImpossibleError(
            f"{player} can't play {card}: it is in your hand. Is a card out of order?", "played"
        )
    place = pack.take(card, "played")
    if place & deal.lacks[table.turn]:
        raise ImpossibleError(
            f"{player} can't play {card}, having shown earlier that they had none of its suit.",
            "played",
        )
    return table.push(first(place))


def _check_fit(table: Table, seat: int, card: Card) -> None:
    """By Hall's theorem a deal fits if every group of holders has enough cards that it may hold."""
    unseen, shares = table.hidden_from(seat)
    lacks = table.deal.lacks.tolist()
    bound = [(unseen & ~lacks[holder], shares[holder]) for holder in shares if lacks[holder]]
    for size in range(1, len(bound) + 1):
        for group in combinations(bound, size):
            allowed, needed = zip(*group, strict=True)
            if count(reduce(or_, allowed)) < sum(needed):
                raise ImpossibleError(
                    f"No deal fits {card} being played there: given the suits that players have "
                    "shown they lack, they can't hold the cards that are left.",
                    "played",
                )


def _own_card(table: Table, card: Card, field: str) -> int:
    deal = table.deal
    if allowed := copies_of(card) & legal(table.rules, deal):
        return first(allowed)
    if not copies_of(card) & deal.hands[table.turn]:
        cause = "it is your turn, and it isn't in your hand"
    elif table.phase == THROWING:
        cause = "the dealer keeps the turned card"
    elif deal.laid:
        cause = f"you must follow suit, as {SUIT_NAMES[deal.led]} were led"
    else:
        cause = f"{SUIT_NAMES[deal.trump]} can't be led until one has been played"
    verb = "throw" if table.phase == THROWING else "play"
    raise ImpossibleError(f"You can't {verb} {card}: {cause}.", field)
