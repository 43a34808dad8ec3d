"""One deal of any game: its legal moves, and what each one does. Seats count from 0 here."""

from typing import Annotated

from cardodds.compiled import inner, lean_kernel
from cardodds.layout import Int, Ints
from cardodds.tricks.model.rules import JESTERS, NO_SUIT, NO_TRUMPS, WIZARDS, Rules

# A move is a suit while a Wizard dealer is naming trumps, then a bid, then a card.
NAMING, BIDDING, THROWING, PLAYING, OVER = range(5)
# A bid is a number of tricks, or where trumps are called, a suit, `ALONE` plus a suit, or `PASS`.
ALONE, PASS = 4, 8
# The two places for cards besides the seats.
THROWN, STOCK = 7, 8
HOLDERS = 9
NOBODY = -1
TO_MAKE = 3  # tricks, for the side that called trumps or for the other


class Deal:
    phase: Int
    turn: Int
    trump: Int  # while trumps are being called, the suit that was turned
    turned: Int  # a set: the turned card, if there is one
    gone: Int  # cards that all have seen, and that nobody holds
    hands: Annotated[Ints, HOLDERS]
    lacks: Annotated[Ints, HOLDERS]  # cards that all know a holder not to have
    bids_made: Int
    bids: Annotated[Ints, 8]
    taken: Annotated[Ints, 8]
    wanted: Annotated[Ints, 8]  # tricks still needed, by a seat or its side; under 0 is too many
    winners: Int  # the cards that have taken tricks
    maker: Int
    absent: Int  # the partner of a maker who is alone
    tricks_left: Int  # counting the present one
    laid: Int  # cards in the present trick
    led: Int  # its suit
    best: Int  # its best card so far
    winner: Int  # and who played that


@lean_kernel
def start(rules: Rules, deal: Deal, turned: int, trump: int) -> None:
    """Make ready for the first move, leaving the hands as they are."""
    deal.phase, deal.turn, deal.trump = BIDDING, 0, trump
    deal.turned = deal.gone = turned
    deal.bids_made, deal.winners, deal.maker, deal.absent = 0, 0, NOBODY, NOBODY
    deal.tricks_left, deal.laid, deal.led = rules.hand_size, 0, NO_SUIT
    for holder in range(HOLDERS):
        deal.lacks[holder] = 0
    for seat in range(len(deal.bids)):
        deal.bids[seat] = deal.taken[seat] = deal.wanted[seat] = 0
    if turned & WIZARDS and trump == NO_TRUMPS:
        deal.phase, deal.turn = NAMING, rules.players - 1


@inner
def are_allies(rules: Rules, seat: int, other: int) -> bool:
    return seat == other or (rules.partners != 0 and seat ^ other == 2)


@inner
def is_nil(rules: Rules, deal: Deal, seat: int) -> bool:
    return rules.nil != 0 and seat < deal.bids_made and deal.bids[seat] == 0


@inner
def next_seat(rules: Rules, deal: Deal, seat: int) -> int:
    seat = seat + 1 if seat + 1 < rules.players else 0
    return seat if seat != deal.absent else (seat + 1) % rules.players


@inner
def still_to_lay(rules: Rules, deal: Deal) -> int:
    """How many cards the present trick lacks."""
    return rules.players - (deal.absent != NOBODY) - deal.laid


@inner
def total_bid(deal: Deal) -> int:
    total = 0
    for seat in range(deal.bids_made):
        total += deal.bids[seat]
    return total


@lean_kernel
def legal(rules: Rules, deal: Deal) -> int:
    """The set of moves open to the player whose turn it is."""
    hand = deal.hands[deal.turn]
    if deal.phase == PLAYING:
        if deal.laid == 0:
            return int(hand & ~_unbroken(rules, deal) or hand)
        following = hand & rules.suits[deal.trump, deal.led]
        return int(following | hand & (WIZARDS | JESTERS) if following else hand)
    if deal.phase == THROWING:
        return int(hand & ~deal.turned)
    if deal.phase == NAMING:
        return 0b1111
    if rules.calls_trumps:
        suits = 1 << deal.trump if deal.bids_made < 4 else 0b1111 ^ 1 << deal.trump
        stuck = rules.stick_the_dealer and deal.bids_made == 7
        return suits | suits << ALONE | (0 if stuck else 1 << PASS)
    bids, rest = (2 << rules.hand_size) - 1, rules.hand_size - total_bid(deal)
    hooked = rules.hook and deal.turn == rules.players - 1 and rest >= 0
    return bids ^ 1 << rest if hooked else bids


@lean_kernel
def push(rules: Rules, deal: Deal, move: int) -> None:
    """Make a legal move. It needs no hidden card, so it also follows a deal seen from one seat."""
    if deal.phase == PLAYING:
        _lay(rules, deal, move)
    elif deal.phase == THROWING:
        deal.hands[deal.turn] &= ~(1 << move)
        deal.hands[THROWN] = 1 << move
        _begin_play(rules, deal)
    elif deal.phase == NAMING:
        deal.phase, deal.turn, deal.trump = BIDDING, 0, move
    else:
        deal.bids[deal.bids_made] = move
        deal.bids_made += 1
        if rules.calls_trumps:
            _call(rules, deal, move)
        elif deal.bids_made == rules.players:
            _begin_play(rules, deal)
        else:
            deal.turn += 1


@inner
def _unbroken(rules: Rules, deal: Deal) -> int:
    """Trumps that may be led only by a player with nothing else."""
    trumps = rules.suits[deal.trump, rules.trump]
    return int(0 if trumps & deal.gone else trumps)


@inner
def _call(rules: Rules, deal: Deal, call: int) -> None:
    dealer = rules.players - 1
    if call == PASS:
        deal.turn = next_seat(rules, deal, deal.turn)
        deal.phase = OVER if deal.bids_made == 8 else BIDDING
        return
    deal.trump, deal.maker = call % ALONE, deal.turn
    deal.absent = deal.maker ^ 2 if call >= ALONE else NOBODY
    if deal.bids_made > 4 or deal.absent == dealer:
        _begin_play(rules, deal)
        return
    deal.phase, deal.turn, deal.gone = THROWING, dealer, 0
    deal.hands[dealer] |= deal.turned
    for holder in range(HOLDERS):
        deal.lacks[holder] = 0 if holder == dealer else deal.turned


@inner
def _begin_play(rules: Rules, deal: Deal) -> None:
    deal.phase, deal.turn = PLAYING, next_seat(rules, deal, rules.players - 1)
    for seat in range(rules.players):
        deal.wanted[seat] = TO_MAKE if rules.calls_trumps else deal.bids[seat]
        if rules.nil and not is_nil(rules, deal, seat):
            deal.wanted[seat] += deal.bids[seat ^ 2]


@inner
def _lay(rules: Rules, deal: Deal, card: int) -> None:
    seat, suit = deal.turn, rules.suit_of[deal.trump, card]
    if deal.laid == 0:
        if _unbroken(rules, deal) >> card & 1:
            deal.lacks[seat] |= ~rules.suits[deal.trump, suit]
        # No card has the suit `NO_TRUMPS`, so after a wizard nobody need follow.
        deal.led = NO_TRUMPS if WIZARDS >> card & 1 else suit
    elif deal.led == NO_SUIT:
        deal.led = suit
    elif suit != deal.led and suit != NO_SUIT:
        deal.lacks[seat] |= rules.suits[deal.trump, deal.led]
    if deal.laid == 0 or rules.beaters[deal.trump, deal.best] >> card & 1:
        deal.best, deal.winner = card, seat
    deal.hands[seat] &= ~(1 << card)
    deal.gone |= 1 << card
    deal.laid += 1
    if still_to_lay(rules, deal):
        deal.turn = next_seat(rules, deal, seat)
    else:
        _gather(rules, deal)


@inner
def _gather(rules: Rules, deal: Deal) -> None:
    winner = deal.turn = deal.winner
    deal.winners |= 1 << deal.best
    deal.taken[winner] += 1
    deal.wanted[winner] -= 1
    if rules.partners and not is_nil(rules, deal, winner) and not is_nil(rules, deal, winner ^ 2):
        deal.wanted[winner ^ 2] -= 1
    deal.laid, deal.led = 0, NO_SUIT
    deal.tricks_left -= 1
    deal.phase = PLAYING if deal.tricks_left else OVER


@inner
def unseen_by(rules: Rules, deal: Deal, seat: int) -> int:
    """The cards that another player could hold, as far as this one knows."""
    thrown = deal.hands[THROWN] if seat == rules.players - 1 else 0
    return int(rules.pack & ~(deal.gone | deal.hands[seat] | thrown))
