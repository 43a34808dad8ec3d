"""Dealing, and playing a deal on with model players, each of whom sees only its own cards."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.engine import greedy, skilled
from cardodds.tricks.engine.workspace import GREEDY, RANDOM, Workspace, draw
from cardodds.tricks.model.bits import count, first, nth
from cardodds.tricks.model.deal import OVER, STOCK, THROWN, Deal, legal, push, start
from cardodds.tricks.model.rules import JESTERS, NO_TRUMPS, WIZARDS, Rules


@lean_kernel
def some_of(workspace: Workspace, cards: int, wanted: int) -> int:
    """Any so many of these cards, every choice being as likely."""
    chosen, left = 0, count(cards)
    while wanted:
        lowest = cards & -cards
        take = draw(workspace, left) < wanted
        chosen, wanted = chosen | lowest * take, wanted - take
        cards, left = cards ^ lowest, left - 1
    return chosen


@inner
def any_of(workspace: Workspace, members: int) -> int:
    return nth(members, draw(workspace, count(members)))


@lean_kernel
def shuffle(rules: Rules, deal: Deal, workspace: Workspace) -> None:
    """Deal afresh, and turn a card if the game does so and one is left."""
    stock, turned, trump = rules.pack, 0, rules.trump
    for seat in range(rules.players):
        deal.hands[seat] = some_of(workspace, stock, rules.hand_size)
        stock ^= deal.hands[seat]
    if stock and trump == NO_TRUMPS:
        turned = 1 << any_of(workspace, stock)
        if not turned & (WIZARDS | JESTERS):
            trump = rules.suit_of[NO_TRUMPS, first(turned)]
    deal.hands[THROWN], deal.hands[STOCK] = 0, stock ^ turned
    start(rules, deal, turned, trump)


@lean_kernel
def choose(rules: Rules, deal: Deal, workspace: Workspace) -> int:
    """The move of the model player whose turn it is."""
    moves, style = legal(rules, deal), workspace.styles[deal.turn]
    if moves & (moves - 1) == 0:
        return first(moves)
    if style == RANDOM:
        return any_of(workspace, moves)
    if style == GREEDY:
        return greedy.choose(rules, deal, moves)
    return skilled.rate_moves(rules, deal, workspace, moves)


@lean_kernel
def play_out(rules: Rules, deal: Deal, workspace: Workspace) -> None:
    while deal.phase != OVER:
        push(rules, deal, choose(rules, deal, workspace))
