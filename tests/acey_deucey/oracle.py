"""Acey Deucey in plain Python, sharing no code with the package: the oracle and the speed peer.

Cards are 2 to 14, with 1 for a low ace. Rules are anything with the house rules' attributes.
"""

import math
import random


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


def call_ace(rules, counted, left, pot):
    worth = {1: 0, 14: 0}
    for card, weight in next_card(rules, counted, left, [14]).items():
        if weight:
            weights = next_card(rules, counted, {**left, card: left[card] - 1}, [14, card])
            for ace in worth:
                low, high = sorted((ace, card))
                gain, total, _, _ = best_bet(rules, low, high, weights)
                worth[ace] += weight * (max(gain, 0) / total + payment(rules, low, high) / pot)
    return 14 if worth[14] > worth[1] + 1e-9 else 1


def grows(purse, bet, cost, win, outside, sting):
    """Whether the product of what each card would leave beats standing still, exactly."""
    after = (purse + bet) ** win * (purse - bet) ** outside * (purse - cost * bet) ** sting
    return after > purse ** (win + outside + sting)


def evening(rules, deck, mine, theirs, players, bankroll, games, turn_limit):
    """For each game: your bankroll, the others' gain, drawdown, turns and the pot left over."""
    ante, smallest = int(rules.ante / rules.chip), math.ceil(rules.min_bet / rules.chip)
    largest = int(rules.max_bet / rules.chip) if rules.max_bet else math.inf
    counts = {0: (), 2: (14, 2), 13: range(2, 15)}
    seat, own, peak, drawdown, ledger = deck.start(players), bankroll, bankroll, 0, []
    for _ in range(games):
        purses, pot, turns = [own] + [bankroll] * (players - 1), 0, 0
        while own >= ante and (pot or not turns) and turns < turn_limit:
            new_round = turns % players == 0
            shuffled = (
                len(deck.cards) < rules.shuffle_below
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
            strategy = theirs if seat else mine
            first = deck.draw()
            post = ranked(rules, first)
            if first == 14 and rules.ace_rank == "call":
                counted = counts[strategy.counted]
                post = 1 if strategy.spread else call_ace(rules, counted, deck.left, pot)
            second = deck.draw()
            low, high = sorted((post, ranked(rules, second)))
            cost, side, wanted = sting_cost(rules, low, high), "between", 0
            if not strategy.spread:
                weights = next_card(rules, counts[strategy.counted], deck.left, [first, second])
                gain, _, side, sums = best_bet(rules, low, high, weights)
                if gain > 0:
                    wanted = purses[seat] // (cost if sums["sting"] else 1)
                    if strategy.fraction:
                        share = strategy.fraction * kelly(**sums, cost=cost)
                        least, most = min(max(smallest, 1), pot), wanted
                        wanted = min(most, int(share * purses[seat] + 1e-9))
                        if wanted < least <= most and grows(purses[seat], least, cost, **sums):
                            wanted = least
            elif high - low >= strategy.spread:
                wanted = purses[seat] // cost
            bet = min(wanted, pot, largest)
            if bet and bet >= min(smallest, pot):
                outcome = result(rules, low, high, side, deck.draw())
                gain = bet * {"win": 1, "outside": -1, "sting": -cost}[outcome]
            else:
                gain = max(-purses[seat], min(pot, payment(rules, low, high)))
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
