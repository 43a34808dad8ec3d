"""How each built-in player chooses in the other games. It is given only what its seat can see."""

from random import Random

import numpy as np

from cardodds.cards import Card
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.exact import throw_totals
from cardodds.cribbage.play.seat_view import DISCARD, SeatView
from cardodds.cribbage.variants import five_card_chances, five_card_play, habits, search
from cardodds.cribbage.variants.open_play import points_for
from cardodds.cribbage.variants.policy import best_rank

_DEALS = 300  # that the expert tries each card on
_GAME = 15  # points: about what pegging out, or letting them, is worth beyond the pegs
_NEAR = 25  # holes from home in five-card cribbage, where the score starts to sway a choice


def choose(player: str, known: SeatView, aim: Aim, random: Random) -> tuple[Card, ...]:
    if player == "random":
        return tuple(
            random.sample(known.legal, known.rules.thrown if known.phase == DISCARD else 1)
        )
    if known.phase == DISCARD:
        places = habits.places(known.rules)[_throw(player, known, aim), known.rules.kept :]
        return tuple(known.hand[place] for place in places)
    cards = {card.rank: card for card in known.legal}
    return (cards[_rank(player, known, aim, random)] if len(cards) > 1 else known.legal[0],)


def _throw(player: str, known: SeatView, aim: Aim) -> int:
    rules, seat, deal = known.rules, known.seat, known.hand
    hands, cribs, per = throw_totals.totals(deal, rules.kept)
    share = habits.crib_share(rules, seat)
    points = (np.array(hands, np.float64) + share * np.array(cribs, np.float64)) / per
    if player != "greedy":
        points += share * habits.skilled_cribs(rules, seat, deal)
        points += habits.pegging(rules, seat, deal)
    best = int((habits.aim(rules) * points).argmax())
    if player != "expert" or not rules.one_count:
        return best
    need = rules.target - max(known.scores)
    sway = np.inf if need <= 6 else 2 if need <= 14 else 0.7 if need <= _NEAR else 0.2
    wanted = (points >= points[best] - sway).nonzero()[0].tolist()
    if len(wanted) == 1:
        return best
    return int(wanted[np.argmax(five_card_chances.weigh_throws(known, aim, wanted))])


def _rank(player: str, known: SeatView, aim: Aim, random: Random) -> int:
    rules, ranks = known.rules, [*dict.fromkeys(card.rank for card in known.legal)]
    if player == "greedy":
        _, _, total, pile = search.position_of(known)
        points = [points_for(rank, total, pile) for rank in ranks]
        best = (min if rules.lowball else max)(points)
        return random.choice(
            [rank for rank, each in zip(ranks, points, strict=True) if each == best]
        )
    if rules.one_count and player == "fast":
        return random.choices(ranks, [five_card_play.lots_for(known, rank) for rank in ranks])[0]
    if rules.one_count:
        outlooks = five_card_chances.weigh_cards(known, aim)[0]
        return max(ranks, key=lambda rank: outlooks[rank].worth) if outlooks else ranks[0]
    if player == "expert":
        trials = search.try_each_card(known, _DEALS, random.getrandbits(63), to_the_target=True)
        is_out = trials.pegged >= rules.target - np.array(known.scores)[:, None, None]
        leads = trials.leads + _GAME * (is_out[0] - is_out[1:].mean(0))
        if leads.size:
            return trials.ranks[int((habits.aim(rules) * leads.sum(1)).argmax())]
    return best_rank(search.policy_for(rules), search.position_of(known))
