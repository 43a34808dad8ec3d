"""What a model player notices. Nothing here reads any hand but that of the player to move.

The networks' weights go with these lists, so train again after changing one.
"""

import numpy as np

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.engine.workspace import HAND_FEATURES, SITUATION_FEATURES, Workspace
from cardodds.tricks.model.bits import count, first
from cardodds.tricks.model.deal import (
    ALONE,
    BIDDING,
    NOBODY,
    PASS,
    Deal,
    are_allies,
    is_nil,
    next_seat,
    still_to_lay,
    total_bid,
    unseen_by,
)
from cardodds.tricks.model.rules import JESTERS, NO_SUIT, NO_TRUMPS, WIZARDS, Rules

BID_FEATURES = 6
_STEPS = 64
# The chance that a hand holds none of so many cards, by the chance that it holds each one.
NONE_HELD = np.vander(np.linspace(1, 0, _STEPS + 1), 64, increasing=True).astype(np.float32)


@inner
def _note(workspace: Workspace, start: int, features: tuple[float, ...]) -> None:
    for place in range(len(features)):
        workspace.features[start + place] = features[place]


@inner
def _none_held(workspace: Workspace, cards: int) -> float:
    return float(NONE_HELD[workspace.density, count(cards)])


@lean_kernel
def survey(rules: Rules, deal: Deal, workspace: Workspace, hand: int, trump: int) -> None:
    """Sum up a hand, with this suit as trumps."""
    unseen = unseen_by(rules, deal, deal.turn)
    if rules.calls_trumps and deal.phase == BIDDING and deal.bids_made < 4 and trump == deal.trump:
        unseen |= deal.turned & ~hand
    workspace.unseen = unseen
    workspace.density = min(_STEPS, _STEPS * deal.tricks_left // max(1, count(unseen)))
    trumps = rules.suits[trump, trump]
    can_ruff = 1 - _none_held(workspace, unseen & trumps)
    tops = seconds = guarded = standings = highs = 0.0
    side_tops = side_standings = side_highs = exposure = worst = shortness = voids = 0.0
    for suit in range(4):
        own, others = hand & rules.suits[trump, suit], unseen & rules.suits[trump, suit]
        ruffs = 0.0 if suit == trump else can_ruff * _none_held(workspace, others)
        unruffed = (1 - ruffs) ** 3
        length, rivals = count(own), count(others)
        scale = 1 / (rivals + 1)
        lowest, highest, rest = 1.0, 0.0, own
        while rest:
            card, rest = first(rest), rest & (rest - 1)
            higher = count(others & rules.beaters[trump, card])
            standing = workspace.standing[card] = 1 - higher * scale
            lowest, highest = min(lowest, standing), max(highest, standing)
            if suit == trump:
                tops += higher == 0
                seconds += higher == 1
                guarded += higher < count(own & ~rules.beaters[trump, card])
                standings += standing
                highs += standing**4
            else:
                side_tops += unruffed * (higher == 0)
                side_standings += standing
                side_highs += unruffed * standing**4
        workspace.lowest[suit], workspace.highest[suit], workspace.unruffed[suit] = (
            lowest,
            highest,
            unruffed,
        )
        if own and rivals:
            exposure, worst = exposure + lowest, max(worst, lowest)
        if suit != trump and rivals:
            voids += length == 0
            shortness += max(0, 3 - length)
    held = count(hand & trumps)
    features = (
        held / 2,
        tops,
        seconds,
        guarded,
        standings,
        highs,
        side_tops,
        side_standings / 2,
        side_highs,
        exposure,
        worst,
        min(voids, 1.0 * held),
        min(shortness, 2.0 * held) / 3,
        1.0 * count(hand & WIZARDS),
        1.0 * count(hand & JESTERS),
    )
    _note(workspace, 0, features)


@inner
def _winners(workspace: Workspace) -> float:
    """A first guess at the tricks in the hand last surveyed."""
    trumps, high_trumps, high_cards, wizards = 0, 5, 8, 13
    features = workspace.features
    return float(
        0.6 * (features[trumps] + features[high_trumps] + features[high_cards]) + features[wizards]
    )


@inner
def _spare_trick(rules: Rules) -> float:
    """What a trick beyond the bid is worth, roughly from -1 to 1."""
    return max(-1.0, 1.0 * (rules.per_missed_trick + rules.per_trick_off + rules.overtrick))


@inner
def describe_auction(rules: Rules, deal: Deal, workspace: Workspace) -> None:
    seat, share = deal.turn, rules.hand_size / rules.players
    partner_has_bid = rules.partners != 0 and seat >= 2
    nils = 0.0
    for other in range(deal.bids_made):
        nils += is_nil(rules, deal, other) and not are_allies(rules, seat, other)
    features = (
        rules.hand_size / 7,
        1 / rules.hand_size,
        share / 2,
        (rules.players - 4) / 2,
        seat / rules.players,
        1.0 * (seat == 0),
        1.0 * (seat == rules.players - 1),
        (total_bid(deal) - deal.bids_made * share) / 2,
        rules.players * rules.hand_size / count(rules.pack),
        1.0 * (deal.trump == NO_TRUMPS),
        1.0 * partner_has_bid,
        deal.bids[seat ^ 2] / 3 if partner_has_bid else 0.0,
        1.0 * (partner_has_bid and is_nil(rules, deal, seat ^ 2)),
        nils,
        _spare_trick(rules),
        1.0 * rules.hook,
        1.0 * (seat == 0) / rules.hand_size,
    )
    _note(workspace, HAND_FEATURES, features)


@inner
def describe_bid(rules: Rules, deal: Deal, workspace: Workspace, bid: int) -> None:
    stretch = bid - _winners(workspace)
    later = (rules.players - 1 - deal.turn) * rules.hand_size / rules.players
    over = total_bid(deal) + bid + later - rules.hand_size
    features = (bid / 2, 1.0 * (bid == 0), 1.0 * (bid == 1), stretch, abs(stretch), abs(over) / 2)
    _note(workspace, SITUATION_FEATURES, features)


@inner
def describe_calling(rules: Rules, deal: Deal, workspace: Workspace, hand: int, trump: int) -> None:
    """The situation of a player who may make this suit trumps, or who throws after picking up."""
    seat, again = deal.turn, deal.bids_made >= 4 and deal.phase == BIDDING
    # The turned card's height as a trump, from 1 for the right bower.
    height = 1 - count(rules.beaters[deal.trump, first(deal.turned)]) / 7
    taken_up = 0.0 if again else height
    features = (
        1.0 * (seat == 0),
        1.0 * (seat == 1),
        1.0 * (seat == 2),
        1.0 * (seat == 3),
        1.0 * again,
        taken_up * (seat == 1),
        taken_up * (seat % 2 == 0),
        1.0 * (taken_up == 1 and seat % 2 == 0),
        height * again,
        1.0 * (again and trump == 3 - deal.trump),  # the other suit of its colour
        1.0 * (again and trump == 3 - deal.trump and seat % 2 == 0),
        1.0 * rules.stick_the_dealer,
        1.0 * (deal.maker == seat),
        1.0 * (deal.maker == seat ^ 2),
        1.0 * (deal.absent != NOBODY),
        count(hand & rules.suits[trump, 3 - trump]) / 2,
        count(hand) / 5,
    )
    _note(workspace, HAND_FEATURES, features)


@inner
def describe_call(workspace: Workspace, call: int) -> None:
    passes, alone = call == PASS, ALONE <= call < PASS
    winners = 0.0 if passes else _winners(workspace) - 2
    features = (1.0 * passes, 1.0 * alone, 1.0 * (call < ALONE), winners, winners * alone, 0.0)
    _note(workspace, SITUATION_FEATURES, features)


@inner
def is_keen(rules: Rules, deal: Deal, seat: int) -> bool:
    """Whether a player wants the trick."""
    wanted = deal.wanted[seat]
    if wanted > 0 or rules.calls_trumps:
        return True
    if rules.partners:
        return rules.overtrick > 0 and not (wanted == 0 and is_nil(rules, deal, seat))
    return bool(wanted < 0 and rules.per_missed_trick > 0)


@inner
def _chances(
    rules: Rules, deal: Deal, workspace: Workspace, card: int
) -> tuple[float, float, float]:
    """Rough chances, if this card is winning once the player has laid: that no opponent can beat
    it, that none does, as each wants, and that a partner still to lay can."""
    led = deal.led if deal.led != NO_SUIT else rules.suit_of[deal.trump, card]
    following, beaters = rules.suits[deal.trump, led], rules.beaters[deal.trump, card]
    unbeatable = wins = 1.0
    helped, seat = 0.0, deal.turn
    for _ in range(still_to_lay(rules, deal) - 1):
        seat = next_seat(rules, deal, seat)
        possible = workspace.unseen & ~deal.lacks[seat]
        none_higher = _none_held(workspace, possible & beaters & following)
        none_lower = _none_held(workspace, possible & ~beaters & following)
        ruffs = 1 - _none_held(workspace, possible & beaters & ~following & ~WIZARDS)
        cannot = none_higher * (1 - none_lower * ruffs) * _none_held(workspace, possible & WIZARDS)
        if are_allies(rules, seat, deal.turn):
            helped = 1 - cannot
        else:
            unbeatable *= cannot
            wins *= cannot if is_keen(rules, deal, seat) else 1 - none_lower * (1 - none_higher)
    return unbeatable, wins, helped


@inner
def describe_trick(rules: Rules, deal: Deal, workspace: Workspace) -> None:
    seat, left = deal.turn, deal.tricks_left
    wanted, partner = deal.wanted[seat], seat ^ 2
    theirs = their_nil = 0.0
    for other in range(rules.players):
        if not are_allies(rules, seat, other):
            need = max(0, deal.wanted[other])
            theirs = max(theirs, need) if rules.partners else theirs + need
            their_nil += _is_clean_nil(rules, deal, other)
    following = deal.laid > 0
    partner_wins = following and are_allies(rules, seat, deal.winner)
    makers = rules.calls_trumps != 0 and are_allies(rules, seat, deal.maker)
    features = (
        min(max(wanted, 0), 6) / 2,
        1.0 * (wanted == 0),
        1.0 * is_keen(rules, deal, seat),
        1.0 * (wanted == left) - 1.0 * (wanted > left),
        left / 5,
        max(wanted, 0) / left,
        1.0 * following,
        1.0 * (still_to_lay(rules, deal) == 1),
        min(max(left - theirs - max(wanted, 0), -3.0), 3.0) / 2,
        min(theirs / left, 1.5),
        count(workspace.unseen & rules.suits[deal.trump, deal.trump]) * workspace.density / _STEPS,
        _chances(rules, deal, workspace, deal.best)[0] if partner_wins else 0.0,
        1.0 * partner_wins,
        # A game has nil bids or makers, never both.
        1.0 * (_is_clean_nil(rules, deal, seat) or deal.maker == seat),
        1.0 * (_is_clean_nil(rules, deal, partner) or makers),
        their_nil + (deal.absent != NOBODY),
        1.0 * (following and not is_keen(rules, deal, deal.winner))
        + 1.0 * (following and _is_clean_nil(rules, deal, deal.winner)),
    )
    _note(workspace, HAND_FEATURES, features)


@inner
def _is_clean_nil(rules: Rules, deal: Deal, seat: int) -> bool:
    return is_nil(rules, deal, seat) and deal.taken[seat] == 0


@inner
def describe_card(rules: Rules, deal: Deal, workspace: Workspace, card: int, playing: bool) -> None:
    trump, hand = deal.trump, deal.hands[deal.turn]
    suit, beaters = rules.suit_of[trump, card], rules.beaters[trump, card]
    cards = rules.suits[trump, suit]
    wizard, is_trump = 1.0 * (WIZARDS >> card & 1), 1.0 * (suit == trump)
    standing = wizard if suit == NO_SUIT else workspace.standing[card]
    takes = playing and (deal.laid == 0 or rules.beaters[trump, deal.best] >> card & 1 != 0)
    unbeatable, wins, helped = _chances(rules, deal, workspace, card) if takes else (0.0, 0.0, 0.0)
    length = count(hand & cards)
    picked_up = (deal.turned & workspace.unseen & beaters) != 0
    features = (
        1.0 * takes,
        unbeatable,
        wins,
        helped,
        is_trump,
        standing,
        standing * is_trump,
        standing**4 * workspace.unruffed[suit],
        1.0 * (standing == 1),
        length / 3,
        1.0 * (length == 1 and suit != trump),
        count(hand & cards & beaters) / 2,
        count(workspace.unseen & cards) * workspace.density / _STEPS / 2,
        workspace.lowest[suit],
        workspace.highest[suit],
        1.0 * (takes and deal.laid > 0 and are_allies(rules, deal.turn, deal.winner)),
        # A game has wizards or a card picked up, never both.
        wizard + 1.0 * (picked_up and takes and deal.turn % 2 == 0),
        1.0 * (JESTERS >> card & 1) + 1.0 * (picked_up and takes and deal.turn % 2 == 1),
    )
    _note(workspace, SITUATION_FEATURES, features)
