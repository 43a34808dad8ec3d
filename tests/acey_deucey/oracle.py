"""Acey Deucey in plain Python, sharing no code with the package: the oracle and the speed peer.

Cards are 2 to 14, with 1 for a low ace. Rules are anything with the house rules' attributes.
"""

import math
import random
from fractions import Fraction


class Deck:
    def __init__(self, decks, generator=random):
        self.all, self.generator = [*range(2, 15)] * 4 * decks, generator
        self.cards, self.left = [], {}

    def start(self, players):
        """The seat that opens an evening."""
        self.cards = []
        return self.generator.randrange(players)

    def shuffle(self):
        self.cards = self.all.copy()
        self.generator.shuffle(self.cards)
        self.left = dict.fromkeys(range(2, 15), len(self.all) // 13)

    def draw(self):
        card = self.cards.pop()
        self.left[card] -= 1
        return card


def ranked(rules, card):
    return 1 if card == 14 and rules.ace_rank == "low" else card


def special(rules, low, high):
    if low == high:
        return rules.pair, rules.pair_amount
    if low + 1 == high:
        return rules.consecutive, rules.consecutive_amount
    return "nothing", 0


def sides(rules, low, high):
    return ("higher", "lower") if special(rules, low, high)[0] == "higher-lower" else ("between",)


def sting_cost(rules, low, high):
    if rules.sting_pays == "pot":
        return 1  # times a bet of the pot
    return rules.pair_sting if low == high and rules.pair_sting else rules.sting


def result(rules, low, high, side, card):
    third = ranked(rules, card)
    if third in (low, high) or (card == 14 and low == 1 and rules.ace_sting):
        return "sting"
    if side == "between":
        return "win" if low < third < high else "outside"
    return "win" if (third > high if side == "higher" else third < low) else "outside"


def next_card(rules, counted, left, showing):
    """Weights for the next card, to a player who has counted only some ranks."""
    if len(counted) == 13:
        return left
    unseen = {card: 4 * rules.decks - showing.count(card) for card in left if card not in counted}
    rest, total = sum(left[card] for card in unseen), sum(unseen.values())
    return {card: rest * unseen[card] if card in unseen else left[card] * total for card in left}


def best_bet(rules, low, high, weights):
    """The value of a bet of 1 as (gain, total weight), its side, and its outcomes' weights."""
    best = None
    for side in sides(rules, low, high):
        sums = {"win": 0, "outside": 0, "sting": 0}
        for card, weight in weights.items():
            sums[result(rules, low, high, side, card)] += weight
        gain = sums["win"] - sums["outside"] - sting_cost(rules, low, high) * sums["sting"]
        if best is None or gain > best[0]:
            best = gain, sum(weights.values()), side, sums
    return best


def kelly(win, outside, sting, cost):
    total = win + outside + sting
    if not sting:
        return (win - outside) / total
    b = (win + outside + cost * (win - outside)) / (cost * total)
    c = (win - outside - cost * sting) / (cost * total)
    return (b - math.sqrt(max(0, b * b - 4 * c))) / 2


def payment(rules, low, high):
    """In chips."""
    effect, amount = special(rules, low, high)
    if effect in ("payout", "forfeit"):
        return int(amount / rules.chip) * (1 if effect == "payout" else -1)
    return 0


def playable(rules, low, high):
    """Whether some card would win."""
    return high - low > 1 or "higher" in sides(rules, low, high)


def chips(rules, amount):
    return math.ceil(amount / rules.chip) if amount else 0


def smallest(rules):
    return max(1, chips(rules, rules.min_bet), chips(rules, rules.forced_bet))


def gains(rules, low, high, bet, pot, purse):
    pot_sting = rules.sting_pays == "pot"
    stung = min(pot, purse) if pot_sting else bet * sting_cost(rules, low, high)
    return {"win": bet, "outside": -bet, "sting": -stung}


def worth(rules, low, high, weights, pot):
    """For each chip in the pot, from the best of betting it, betting the least and passing."""
    gain, total, _, sums = best_bet(rules, low, high, weights)
    best = max(gain, 0) * pot
    if (rules.forced_bet or rules.pass_fee) and playable(rules, low, high):
        least = gains(rules, low, high, min(smallest(rules), pot), pot, pot)
        best = max(gain * pot, sum(sums[outcome] * least[outcome] for outcome in sums))
        if rules.pass_fee:
            best = max(best, -chips(rules, rules.pass_fee) * total)
    return Fraction(best + payment(rules, low, high) * total, total * pot)


def ace_worth(rules, ace, counted, left, pot, split=False):
    chances, total = next_card(rules, counted, left, [14]), 0.0
    for card, weight in chances.items():
        if weight:
            after = {**left, card: left[card] - 1}
            if card == ace and rules.pair == "split" and not split:
                total += weight * 2 * ace_worth(rules, ace, counted, after, pot, split=True)
            else:
                weights = next_card(rules, counted, after, [14, card])
                total += weight * worth(rules, *sorted((ace, card)), weights, pot)
    return total / sum(chances.values())


def call_ace(rules, counted, left, pot):
    low, high = (ace_worth(rules, ace, counted, left, pot) for ace in (1, 14))
    return 14 if high > low + 1e-12 else 1


def grows(purse, bet, cost, win, outside, sting):
    """Whether the product of what each card would leave beats standing still, exactly."""
    after = (purse + bet) ** win * (purse - bet) ** outside * (purse - cost * bet) ** sting
    return after > purse ** (win + outside + sting)


COUNTS = {0: (), 2: (14, 2), 13: range(2, 15)}


def choose(rules, strategy, low, high, weights, pot, purse):
    """The side, and the bet in chips."""
    gain, total, side, sums = best_bet(rules, low, high, weights)
    forced, fee, cost = rules.forced_bet, chips(rules, rules.pass_fee), sting_cost(rules, low, high)
    least = min(smallest(rules), pot)
    most = min(pot, purse // (cost if sums["sting"] else 1), (rules.max_bet or 10**9) // rules.chip)
    if most < least:
        return side, int(most) if forced else 0
    if strategy.spread:
        wanted = high - low >= strategy.spread and not (strategy.counted and gain < 0)
        return side, int(most) if wanted else least if forced else 0
    sized = {**sums, "sting": 0} if rules.sting_pays == "pot" else sums
    wanted = 0
    if sized["win"] > sized["outside"] + cost * sized["sting"]:
        wanted = chips(rules, strategy.flat) or pot
        if strategy.fraction:
            wanted = int(strategy.fraction * kelly(**sized, cost=cost) * purse + 1e-9)
    bet = int(max(least, min(wanted, most)))
    paid = gains(rules, low, high, bet, pot, purse)
    if not strategy.fraction:
        good = sum(sums[outcome] * paid[outcome] for outcome in sums) > -fee * total
    elif bet <= wanted and rules.sting_pays == "bet":
        good = True
    else:
        after = math.prod((purse + paid[outcome]) ** sums[outcome] for outcome in sums)
        good = after > max(purse - fee, 0) ** total
    return side, bet if good or forced else 0


def turn(rules, deck, strategy, pot, purse):
    """What each of its deals takes from the pot."""
    first, counted = deck.draw(), COUNTS[strategy.counted]
    post = ranked(rules, first)
    if first == 14 and rules.ace_rank == "call":
        post = 1 if strategy.spread and not counted else call_ace(rules, counted, deck.left, pot)
    second = deck.draw()
    split = rules.pair == "split" and ranked(rules, second) == post
    for _ in range(1 + split):
        second = deck.draw() if split else second
        low, high = sorted((post, ranked(rules, second)))
        gain, bet = payment(rules, low, high), 0
        if playable(rules, low, high):
            gain = -chips(rules, rules.pass_fee)
            if high - low >= strategy.spread or rules.forced_bet:
                weights = next_card(rules, counted, deck.left, [first, second])
                side, bet = choose(rules, strategy, low, high, weights, pot, purse)
        gain = max(-purse, min(pot, gain))
        if bet:
            outcome = result(rules, low, high, side, deck.draw())
            gain = gains(rules, low, high, bet, pot, purse)[outcome]
        yield gain
        pot, purse = pot - gain, purse + gain
        if not pot:
            return


def evening(rules, deck, seats, bankroll, games, turn_limit):
    """For each game: your bankroll, the others' gain, drawdown, turns and the pot left over."""
    ante, players = chips(rules, rules.ante), len(seats)
    seat, own, peak, drawdown, ledger = deck.start(players), bankroll, bankroll, 0, []
    for _ in range(games):
        purses, pot, turns = [own] + [bankroll] * (players - 1), 0, 0
        while own >= ante and (pot or not turns) and turns < turn_limit:
            new_round = turns % players == 0
            shuffled = (
                len(deck.cards) < max(rules.shuffle_below, 6 * (rules.pair == "split"))
                or rules.shuffle == "turn"
                or (rules.shuffle == "round" and new_round)
                or (rules.shuffle == "game" and not turns)
            )
            if shuffled:
                deck.shuffle()
            if (
                not turns
                or (rules.reante == "round" and new_round)
                or (rules.reante == "shuffle" and shuffled)
            ):
                pot += sum(min(ante, purse) for purse in purses)
                purses = [max(0, purse - ante) for purse in purses]
                drawdown = max(drawdown, peak - purses[0])
            for gain in turn(rules, deck, seats[seat], pot, purses[seat]):
                purses[seat] += gain
                pot -= gain
                peak = max(peak, purses[0])
                drawdown = max(drawdown, peak - purses[0])
            seat, turns = (seat + 1) % players, turns + 1
        if pot:
            for place in range(players):
                purses[(seat + place) % players] += pot // players + (place < pot % players)
        own = purses[0]
        peak = max(peak, own)
        ledger.append((own, sum(purses[1:]) - bankroll * (players - 1), drawdown, turns, pot))
    return ledger
