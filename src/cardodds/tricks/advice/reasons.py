"""Advice and its real cause, in a player's words."""

from collections.abc import Iterator, Sequence

from cardodds.cards import SUIT_NAMES, bowers, spell
from cardodds.results import percent, plural, points, signed
from cardodds.tricks.advice.options import BidOption, CardOption, HeldCard
from cardodds.tricks.engine.thinking import MADE, TRICKS, Weighed
from cardodds.tricks.model.deal import ALONE, NAMING, PASS, THROWING, are_allies, is_nil, total_bid
from cardodds.tricks.model.table import Table, cards_in

_LIKELY = 0.5
_CALLS = {"pass": "Pass", "order": "Order it up", "order alone": "Order it up and go alone"}


def for_bid(
    table: Table,
    weighed: Sequence[Weighed],
    options: Sequence[BidOption],
    cards: Sequence[HeldCard],
) -> tuple[str, str]:
    """The advice, and the reason for it."""
    best, game = options[0], table.game
    made = ""
    if best.made is not None:
        whole = game.partners and best.bid != "nil" and not best.bid.endswith("alone")
        made = f"{'your side makes' if whole else 'you make'} it {_often(best.made.value)}, for "
    advice = f"{_order(table, best.bid)}: {made or 'that is worth '}{_worth(table, best)}."
    if game.calls_trumps or table.phase == NAMING:
        sentences = [*_calling(table, weighed, options)]
    else:
        sentences = [*_counting(table, cards), *_against_next_bid(table, options)]
    equals = [option.bid for option in options if option.equal]
    return advice, " ".join([*sentences, *_equals(equals, "The bids ")])


def for_card(
    table: Table, weighed: Sequence[Weighed], options: Sequence[CardOption]
) -> tuple[str, str]:
    best, throwing = options[0], table.phase == THROWING
    verb = "Throw" if throwing else "Play" if table.deal.laid else "Lead"
    aim = _aim(table, table.turn)
    advice = (
        f"{verb} {best.card.face}: then {aim} {_often(best.made.value)}, for {_worth(table, best)}."
    )
    sentences = [*(_throwing(table, best) if throwing else _playing(table, options))]
    if worse := [pair for pair in zip(weighed, options, strict=True) if not pair[1].equal]:
        rival, option = worse[0]
        gap = points(option.cost.value, table.game.places)
        sentences.append(
            f"{option.card.face} is {gap} points worse: {_cause(table, weighed[0], rival)}."
        )
    equals = [option.card.face for option in options if option.equal]
    return advice, " ".join([*sentences, *_equals(equals)])


def _order(table: Table, bid: str) -> str:
    if not (table.game.calls_trumps or table.phase == NAMING):
        return f"Bid {bid}"
    words = _CALLS.get(bid) or f"Name {bid.replace(' alone', ' and go alone')}"
    return words.replace("Order", "Pick") if table.turn == table.game.players - 1 else words


def _worth(table: Table, option: BidOption | CardOption) -> str:
    figure = signed if table.game.partners else points
    return f"{figure(option.points.value, table.game.places)} points on average"


def _often(chance: float) -> str:
    return f"{percent(chance, 0)} of the time"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _equals(names: Sequence[str], start: str = "") -> Iterator[str]:
    if len(names) > 1:
        yield f"{start}{_listed(names)} are equal, as far as these deals can tell."


def _counting(table: Table, cards: Sequence[HeldCard]) -> Iterator[str]:
    game = table.game
    if likely := [card for card in cards if card.wins.value >= _LIKELY]:
        names = _listed([card.card.face for card in likely])
        yield f"{names} {'is' if len(likely) == 1 else 'are each'} likely to take a trick."
    else:
        top = cards[0]
        yield (
            f"No card of yours is likely to take a trick. The likeliest, {top.card.face}, "
            f"does so {_often(top.wins.value)}."
        )
    if table.deal.bids_made:
        total = total_bid(table.deal)
        yield f"The bids before yours claim {total} of the {plural(game.hand_size, 'trick')}."
    for barred in set(range(game.hand_size + 1)) - set(table.legal()):
        yield f"As dealer you may not bid {barred}, which would make the bids add up."


def _against_next_bid(table: Table, options: Sequence[BidOption]) -> Iterator[str]:
    best = options[0]
    rival = next((option for option in options if not option.equal), None)
    if not (rival and rival.made and best.made):
        return
    cost, often = points(rival.cost.value, table.game.places), _often(rival.made.value)
    if rival.made.value < best.made.value:
        cause = f"it is made only {often}"
    elif rival.bid == "nil":
        cause = f"it is made {often}, but failing costs {table.game.nil}"
    elif best.bid == "nil" or (best.bid != "0" and int(rival.bid) < int(best.bid)):
        bags = ", and spare tricks are bags" * (table.game.overtrick < 0)
        cause = f"it is made {often}, but pays less{bags}"
    else:
        cause = f"it is made {often}, but loses more when it fails"
    yield f"A bid of {rival.bid} is {cost} points worse: {cause}."


def _calling(
    table: Table, weighed: Sequence[Weighed], options: Sequence[BidOption]
) -> Iterator[str]:
    by_move = {each.move: option for each, option in zip(weighed, options, strict=True)}
    call = next(each.move for each in weighed if each.move != PASS)
    suit, dealer = call % ALONE, table.game.players - 1
    picks_up = table.game.calls_trumps and table.deal.bids_made <= dealer
    hand = table.deal.hands[table.turn] | (table.turned if picks_up and table.turn == dealer else 0)
    trumps = cards_in(hand & table.rules.suits[suit, suit])
    names = dict(zip(bowers(suit), ("the right bower", "the left bower"), strict=True))
    if not table.game.calls_trumps:
        names = {}
    order = table.game.deck.trumps(suit)
    held = [names.get(card, card.face) for card in sorted(trumps, key=order.index)]
    yield f"With {SUIT_NAMES[suit]} as trumps you hold {_listed(held) if held else 'none'}."
    if not table.game.calls_trumps:
        return
    if picks_up and table.turn != dealer:
        [turned] = cards_in(table.turned)
        taker = "your partner" if are_allies(table.rules, table.turn, dealer) else "the other side"
        yield f"Ordering gives {names.get(turned, turned.face)} to {taker}."
    together, alone = by_move[suit], by_move[suit + ALONE]
    if weighed[0].move == PASS and (option := by_move[call]).made:
        yield (
            f"That call would be made {_often(option.made.value)} and is worth "
            f"{signed(option.points.value)}, which is less than the later bidding makes a pass."
        )
    else:
        sweep = alone.tricks.get(table.game.hand_size)
        yield (
            f"Alone you take all five {_often(sweep.value if sweep else 0)} and are euchred "
            f"{percent(1 - float(alone.made or 0), 0)}, against "
            f"{percent(1 - float(together.made or 0), 0)} with your partner."
        )
        if PASS in by_move:
            worth = signed(by_move[PASS].points.value)
            yield f"Passing is worth {worth}, once the later bidding is played out."


def _aim(table: Table, seat: int) -> str:
    """What it is for a seat to make its bid, as the asker would say it."""
    rules, deal = table.rules, table.deal
    ours = are_allies(rules, seat, table.turn)
    if table.game.calls_trumps:
        return "your side makes it" if are_allies(rules, seat, deal.maker) else "you euchre them"
    if is_nil(rules, deal, seat):
        whose = "your" if seat == table.turn else "your partner's" if ours else f"seat {seat + 1}'s"
        return f"{whose} nil is made"
    if not table.game.partners:
        return "you make your bid"
    return "your side makes its bid" if ours else "the other side makes its bid"


def _throwing(table: Table, best: CardOption) -> Iterator[str]:
    deal, rules = table.deal, table.rules
    kept = [card for card in cards_in(deal.hands[table.turn]) if card != best.card]
    yield f"That keeps {spell(kept)}."
    for suit in set(range(4)) - {table.trump}:
        if cards_in(deal.hands[table.turn] & rules.suits[deal.trump, suit]) == (best.card,):
            yield f"With no {SUIT_NAMES[suit]} left, you can trump that suit."


def _playing(table: Table, options: Sequence[CardOption]) -> Iterator[str]:
    best = options[0]
    if len(options) == 1:
        yield "It is your only legal card."
    yield _need(table)
    name, wins = best.card.face, best.wins.value
    if table.deal.laid and not table.takes_lead(best.card):
        yield (
            f"The {name} loses this trick."
            if best.card.suit is None
            else f"{name} loses this trick."
        )
    else:
        yield f"{'The ' * (best.card.suit is None)}{name} takes this trick {_often(wins)}."
    if best.trick is not None:
        yield (
            f"Counting every possible deal, whatever the bids, no opponent can beat it in "
            f"{percent(best.trick)}."
        )


def _need(table: Table) -> str:
    deal, game = table.deal, table.game
    wanted, left = int(deal.wanted[table.turn]), int(deal.tricks_left)
    if is_nil(table.rules, deal, table.turn):
        return "Your nil is already lost." if wanted else "Your nil needs you to lose every trick."
    you = "Your side needs" if game.partners else "You need"
    if wanted > left:
        return f"{you} {plural(wanted, 'more trick')}, with only {left} left."
    if wanted > 0:
        return f"{you} {plural(wanted, 'more trick')} from the {left} left."
    if game.partners:
        return "Your side has the tricks that it needs."
    return "You are already over your bid." if wanted else "You want no more tricks."


def _cause(table: Table, best: Weighed, rival: Weighed) -> str:
    """The difference between two cards that accounts for most of their difference in points."""
    game, seat = table.game, table.turn
    shared = min(len(best.batches), len(rival.batches))
    ours, theirs = (each.batches[:shared].mean(0) for each in (best, rival))
    spread = slice(TRICKS, TRICKS + game.hand_size + 1)
    tricks = [float(tally[spread] @ range(game.hand_size + 1)) for tally in (theirs, ours)]
    per_trick = abs(game.overtrick or game.per_trick_off or game.per_missed_trick)
    whose = "your side takes" if game.calls_trumps else "you take"
    causes = [
        (
            abs(tricks[0] - tricks[1]) * per_trick,
            f"with it {whose} {tricks[0]:.2f} tricks on average, against {tricks[1]:.2f}",
        )
    ]

    def compare(event: str, columns: slice | int, stake: float) -> None:
        worse, better = float(theirs[columns].sum()), float(ours[columns].sum())
        words = f"with it {event} {_often(worse)}, against {percent(better, 0)}"
        causes.append(((better - worse) * stake, words))

    if game.calls_trumps:
        makers = are_allies(table.rules, seat, table.deal.maker)
        compare(_aim(table, seat), MADE + seat, 3)
        if makers:
            compare("your side takes all five", TRICKS + game.hand_size, 1)
        else:
            compare("they take all five", TRICKS, -1)
    elif game.partners:
        for other in range(game.players):
            side = 1 if are_allies(table.rules, seat, other) else -1
            compare(_aim(table, other), MADE + other, side * 2 * game.swing)
    else:
        bid = TRICKS + int(table.deal.bids[seat])
        compare("you fall short", slice(TRICKS, bid), -game.swing)
        compare("you take too many", slice(bid + 1, spread.stop), -game.swing)
    return max(causes)[1]
