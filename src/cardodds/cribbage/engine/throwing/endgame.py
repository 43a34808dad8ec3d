"""What each throw is worth in an endgame, and the ways that the deal then ends."""

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine import shows as showing
from cardodds.cribbage.engine.endgame import keeps
from cardodds.cribbage.engine.endgame.cards import Hand
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.model import Endgame, Model
from cardodds.cribbage.engine.shows import SHOW_POINTS, Shows
from cardodds.cribbage.engine.situation import endgame_needs
from cardodds.cribbage.engine.stakes import Stakes, Way
from cardodds.cribbage.engine.throwing.options import THROWS, Throws, split_deal
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.game import HOME, View
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.layout import Floats

PLACES = 4  # of a chance, beyond which the networks' differences are noise
_WAYS = len(Way)


@lean_kernel
def weigh_throws(
    throws: Throws, shows: Shows, signals: Signals, model: Model, stakes: Stakes, view: View
) -> None:
    """Fill `throws.worths` and `throws.ways`."""
    seat, dealt = view.seat, endgame_needs(view)
    showing.look(shows, view)
    for option in range(THROWS):
        kept, thrown = split_deal(view, option)
        showing.count_mine(shows, kept)
        showing.count_crib(shows, model.habits[dealt], seat, thrown)
        ways = throws.ways[option]
        win = foresee(ways, shows, signals, model.endgame, seat, dealt, showing.holding_in(kept, 4))
        throws.worths[option] = worth_of(win, stakes)


@inner
def worth_of(dealer_wins: float, stakes: Stakes) -> float:
    """Nobody in an endgame can be skunked, so one win is worth as much as any other."""
    return float(dealer_wins * stakes[HOME - 1, HOME] + (1 - dealer_wins) * stakes[HOME, HOME - 1])


@lean_kernel
def foresee(
    ways: Floats,
    shows: Shows,
    signals: Signals,
    endgame: Endgame,
    seat: int,
    dealt: tuple[int, int],
    keep: int,
) -> float:
    """Fill in the chance of each way, from the counts in `shows`. Gives the dealer's to win."""
    wins_later = 0.0
    for way in range(_WAYS):
        ways[way] = 0
    for cut in range(13):
        needs = dealt[PONE], dealt[DEALER] - show.heels(cut)
        if needs[DEALER] <= 0:
            ways[Way.HEELS.value] += shows.cuts[cut]
            continue
        for points in range(SHOW_POINTS):
            share, hand = shows.cuts[cut] * shows.mine[cut, points], Hand(keep, cut, points)
            if not share:
                continue
            play = keeps.foresee(signals, endgame, seat, needs, hand)
            ways[Way.DEALER_PEGS_OUT.value] += share * play.dealer_pegs_out
            ways[Way.PONE_PEGS_OUT.value] += share * play.pone_pegs_out
            ways[Way.PONE_COUNTS_OUT.value] += share * play.pone_counts_out
            for crib in range(SHOW_POINTS):
                chance = share * play.dealer_counts * shows.crib[cut, crib]
                if chance:
                    holes = keeps.to_go(seat, needs, hand, crib)
                    out, later = keeps.dealer_show(signals, endgame, holes)
                    ways[Way.DEALER_COUNTS_OUT.value] += chance * out
                    ways[Way.ANOTHER_DEAL.value] += chance * (1 - out)
                    wins_later += chance * later
    odds = 1.0 * endgame.true_odds[dealt[PONE], dealt[DEALER], seat]
    return _with_odds(ways, wins_later, odds if seat == DEALER else 1 / odds)


@inner
def _with_odds(ways: Floats, wins_later: float, odds: float) -> float:
    """Multiply the dealer's odds, heels apart, and give the dealer's chance to win."""
    wins = ways[Way.DEALER_PEGS_OUT.value] + ways[Way.DEALER_COUNTS_OUT.value] + wins_later
    played = 1 - ways[Way.HEELS.value]
    scale = played / (played + (odds - 1) * wins) if played else 0.0
    ways[Way.DEALER_PEGS_OUT.value] *= odds
    ways[Way.DEALER_COUNTS_OUT.value] *= odds
    ways[Way.ANOTHER_DEAL.value] += (odds - 1) * wins_later
    for way in range(Way.HEELS.value + 1, _WAYS):
        ways[way] *= scale
    return float(1 - played + scale * odds * wins)
