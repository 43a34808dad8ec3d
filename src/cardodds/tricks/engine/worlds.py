"""Guessing the hidden hands: a Markov chain over the deals that fit all that a player knows.

A step passes some cards between hands. It is refused if a hand gets a card that it is known to
lack, and otherwise kept by Metropolis's rule, by how well the new hands explain the bids.
"""

from typing import Annotated

from cardodds.compiled import inner, lean_kernel
from cardodds.layout import Floats, Int, Ints, Records, blank, blanks
from cardodds.tricks.engine.playouts import any_of, some_of
from cardodds.tricks.engine.skilled import chance_of
from cardodds.tricks.engine.workspace import SKILLED, Workspace, draw, happens
from cardodds.tricks.model.bits import count, first
from cardodds.tricks.model.deal import HOLDERS, PLAYING, STOCK, THROWING, THROWN, Deal
from cardodds.tricks.model.rules import CARDS, Rules
from cardodds.tricks.model.table import Table

# In an array of deals: the present guess, a copy to play out, then the deal before each clue.
WORLD, TRIAL, BEFORE = range(3)
_MOST_CLUES = 9


class Hidden:
    cards: Int  # how many
    holders: Annotated[Ints, len(CARDS)]  # a holder for each of them, which so fixes their shares
    guessed: Int  # the set of holders whose cards bear on the play
    played: Annotated[Ints, 8]  # by seat
    sweeps: Int  # steps for each hand between one world and the next
    clues: Int  # the other players' bids, and a dealer's throw
    clue_moves: Annotated[Ints, _MOST_CLUES]
    fits: Annotated[Floats, 2, 8]  # by seat, the chance of its clues; then the same after a step
    kept: Annotated[Ints, HOLDERS]  # the hands before a step


def first_guess(table: Table, seat: int, workspace: Workspace) -> tuple[Hidden, Records[Deal]]:
    """Made without a look at any hand but this seat's. Some deal must fit the table."""
    game, hidden, deals = table.game, blank(Hidden), blanks(Deal, BEFORE + _MOST_CLUES)
    deals[WORLD] = table.deal
    unseen, shares = table.hidden_from(seat)
    holders = [holder for holder, share in shares.items() for _ in range(share)]
    hidden.cards, hidden.holders[: len(holders)] = len(holders), holders
    hidden.guessed = sum(1 << holder for holder in set(holders) - {STOCK})
    hidden.played[: game.players] = [table.played_by(each) for each in range(game.players)]
    # With few cards in the stock, a step changes two hands, and so is less often kept.
    hidden.sweeps = 3 if 2 * shares[STOCK] > game.hand_size else 2 + game.hand_size // 2
    deals[WORLD].hands[list(shares)] = 0
    _deal_to_fit(hidden, deals[WORLD], workspace, unseen)

    replay = Table(game, [0] * game.players, table.turned, table.first_trump)
    for phase, mover, move in table.moves:
        if phase == PLAYING:
            break
        if mover != seat and workspace.styles[mover] == SKILLED:
            deals[BEFORE + hidden.clues], hidden.clue_moves[hidden.clues] = replay.deal, move
            hidden.clues += 1
        replay.push(move)
    return hidden, deals


@lean_kernel
def _deal_to_fit(hidden: Hidden, world: Deal, workspace: Workspace, unseen: int) -> None:
    """Deal anyhow, then trade away each card that its holder can't have."""
    for place in range(hidden.cards):
        card = 1 << any_of(workspace, unseen)
        world.hands[hidden.holders[place]] |= card
        unseen ^= card
    while not _is_possible(hidden, world):
        holder, other = _any_holder(hidden, workspace), _any_holder(hidden, workspace)
        wrong = world.hands[holder] & world.lacks[holder]
        right = world.hands[other] & ~world.lacks[holder]
        if wrong and right:
            _trade(
                world, holder, other, 1 << any_of(workspace, wrong) | 1 << any_of(workspace, right)
            )


@lean_kernel
def stir(rules: Rules, hidden: Hidden, deals: Records[Deal], workspace: Workspace) -> None:
    """Move on to another world."""
    world = deals[WORLD]
    _remember(hidden, world)
    _pass_round(hidden, world, workspace)
    _settle(rules, hidden, deals, workspace)
    for _ in range(hidden.sweeps):
        for holder in range(HOLDERS):
            if hidden.guessed >> holder & 1:
                _remember(hidden, world)
                _redeal(world, workspace, holder, _any_holder(hidden, workspace))
                _settle(rules, hidden, deals, workspace)


@inner
def _remember(hidden: Hidden, world: Deal) -> None:
    for holder in range(HOLDERS):
        hidden.kept[holder] = world.hands[holder]


@lean_kernel
def _settle(rules: Rules, hidden: Hidden, deals: Records[Deal], workspace: Workspace) -> None:
    """Keep the step just taken, or undo it."""
    if not (_is_possible(hidden, deals[WORLD]) and _is_kept(rules, hidden, deals, workspace)):
        for holder in range(HOLDERS):
            deals[WORLD].hands[holder] = hidden.kept[holder]


@inner
def _any_holder(hidden: Hidden, workspace: Workspace) -> int:
    return int(hidden.holders[draw(workspace, hidden.cards)])


@inner
def _trade(world: Deal, holder: int, other: int, cards: int) -> None:
    world.hands[holder] ^= cards
    world.hands[other] ^= cards


@inner
def _is_possible(hidden: Hidden, world: Deal) -> bool:
    wrong = 0
    for holder in range(HOLDERS):
        wrong |= world.hands[holder] & world.lacks[holder] if hidden.guessed >> holder & 1 else 0
    return not wrong | world.hands[STOCK] & world.lacks[STOCK]


@inner
def _redeal(world: Deal, workspace: Workspace, holder: int, other: int) -> None:
    """Two holders pool the cards that either could have, and draw again."""
    if holder != other:
        own = world.hands[holder] & ~world.lacks[other]
        pool = own | world.hands[other] & ~world.lacks[holder]
        _trade(world, holder, other, own ^ some_of(workspace, pool, count(own)))


@inner
def _pass_round(hidden: Hidden, world: Deal, workspace: Workspace) -> None:
    """Three or four holders each pass a card on. Some deals can be reached in no other way."""
    holder = _any_holder(hidden, workspace)
    card = 1 << any_of(workspace, world.hands[holder])
    for _ in range(2 + draw(workspace, 2)):
        other = _any_holder(hidden, workspace)
        if other != holder:
            given, card = card, 1 << any_of(workspace, world.hands[other])
            _trade(world, holder, other, given | card)


@inner
def _is_kept(rules: Rules, hidden: Hidden, deals: Records[Deal], workspace: Workspace) -> bool:
    """A fit that hasn't been worked out yet is 0, so the first step is always kept."""
    hands, dealer = deals[WORLD].hands, rules.players - 1
    before = after = 1.0
    for seat in range(rules.players):
        hidden.fits[1, seat] = hidden.fits[0, seat]
        if (
            hands[seat] != hidden.kept[seat]
            or (seat == dealer and hands[THROWN] != hidden.kept[THROWN])
            or not hidden.fits[0, seat]
        ):
            hidden.fits[1, seat] = _fit(rules, hidden, deals, workspace, seat)
            before, after = before * hidden.fits[0, seat], after * hidden.fits[1, seat]
    if after < before and not happens(workspace, after / before):
        return False
    for seat in range(rules.players):
        hidden.fits[0, seat] = hidden.fits[1, seat]
    return True


@inner
def _fit(
    rules: Rules, hidden: Hidden, deals: Records[Deal], workspace: Workspace, seat: int
) -> float:
    """The chance that a seat would have bid as it did, had it been dealt the cards now guessed."""
    world, chance = deals[WORLD], 1.0
    thrown = world.hands[THROWN] if seat == rules.players - 1 else 0
    cards = world.hands[seat] | hidden.played[seat] | thrown
    for clue in range(hidden.clues):
        deal = deals[BEFORE + clue]
        if deal.turn == seat:
            throwing = deal.phase == THROWING
            deal.hands[seat] = cards if throwing else cards & ~world.turned
            move = first(thrown) if throwing else hidden.clue_moves[clue]
            chance *= chance_of(rules, deal, workspace, move)
    return chance
