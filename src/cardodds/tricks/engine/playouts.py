"""Dealing, and playing a deal on with model players, each of whom sees only its own cards."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.engine import greedy, skilled
from cardodds.tricks.engine.mind import GREEDY, RANDOM, Mind, draw
from cardodds.tricks.model.bits import count, first, nth
from cardodds.tricks.model.deal import OVER, STOCK, THROWN, Deal, legal, push, start
from cardodds.tricks.model.rules import JESTERS, NO_TRUMPS, WIZARDS, Rules


@lean_kernel
def some_of(mind: Mind, cards: int, wanted: int) -> int:
    """Any so many of these cards, every choice being as likely."""
    chosen, left = 0, count(cards)
    while wanted:
        lowest = cards & -cards
        take = draw(mind, left) < wanted
        chosen, wanted = chosen | lowest * take, wanted - take
        cards, left = cards ^ lowest, left - 1
    return chosen


@inner
def any_of(mind: Mind, members: int) -> int:
    return nth(members, draw(mind, count(members)))


@lean_kernel
def shuffle(rules: Rules, deal: Deal, mind: Mind) -> None:
    """Deal afresh, and turn a card if the game does so and one is left."""
    stock, turned, trump = rules.pack, 0, rules.trump
    for seat in range(rules.players):
        deal.hands[seat] = some_of(mind, stock, rules.hand_size)
        stock ^= deal.hands[seat]
    if stock and trump == NO_TRUMPS:
        turned = 1 << any_of(mind, stock)
        if not turned & (WIZARDS | JESTERS):
            trump = rules.suit_of[NO_TRUMPS, first(turned)]
    deal.hands[THROWN], deal.hands[STOCK] = 0, stock ^ turned
    start(rules, deal, turned, trump)


@lean_kernel
def choose(rules: Rules, deal: Deal, mind: Mind) -> int:
    """The move of the model player whose turn it is."""
    moves, style = legal(rules, deal), mind.styles[deal.turn]
    if moves & (moves - 1) == 0:
        return first(moves)
    if style == RANDOM:
        return any_of(mind, moves)
    if style == GREEDY:
        return greedy.choose(rules, deal, moves)
    return skilled.rate_moves(rules, deal, mind, moves)


@lean_kernel
def play_out(rules: Rules, deal: Deal, mind: Mind) -> None:
    while deal.phase != OVER:
        push(rules, deal, choose(rules, deal, mind))
