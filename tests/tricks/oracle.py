"""The four games again, on card names, as a player would apply the rules at the table."""

RANKS = "23456789TJQKA"
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]


def suit_of(card, trump, game):
    if card in ("wizard", "jester"):
        return None
    return trump if game == "euchre" and card == "J" + SAME_COLOUR[trump] else card[1]


def suit_led(trick, trump, game):
    if trick[:1] == ["wizard"]:
        return None
    return next(filter(None, (suit_of(card, trump, game) for card in trick)), None)


def legal(hand, trick, earlier, trump, game):
    if game == "spades" and not trick and not any(card[1] == "S" for card in earlier):
        return [card for card in hand if card[1] != "S"] or hand
    led = suit_led(trick, trump, game)
    if led and any(suit_of(card, trump, game) == led for card in hand):
        return [card for card in hand if suit_of(card, trump, game) in (led, None)]
    return hand


def winner(trick, trump, game):
    """Its place in the trick."""

    def height(card):
        if card in ("wizard", "jester"):
            return (3, 0) if card == "wizard" else (-1, 0)
        suit = suit_of(card, trump, game)
        bower = game == "euchre" and suit == trump and card[0] == "J"
        rank = 20 + (card[1] == trump) if bower else RANKS.index(card[0])
        return (2 if suit == trump else 1 if suit == suit_led(trick, trump, game) else 0, rank)

    return trick.index(max(trick, key=height))


def scores(game, bids, taken):
    """By seat from 0, with the usual rules."""
    if game == "euchre":
        maker = (len(bids) - 1) % 2
        tricks = taken[maker] + taken[maker + 2]
        sweep = 4 if bids[-1].endswith("alone") else 2
        side, points = (1 - maker, 2) if tricks < 3 else (maker, sweep if tricks == 5 else 1)
        return [points * (seat % 2 == side) for seat in range(4)]
    pairs = [(int(bid.replace("nil", "0")), won) for bid, won in zip(bids, taken, strict=True)]
    if game == "oh-hell":
        return [won + 10 * (won == bid) for bid, won in pairs]
    if game == "wizard":
        return [20 + 10 * won if won == bid else -10 * abs(won - bid) for bid, won in pairs]
    return [spades_score(pairs[seat % 2 :: 2]) for seat in range(4)]


def spades_score(side):
    nils = sum((-100 if won else 100) - 9 * won for bid, won in side if not bid)
    bid, won = sum(bid for bid, _ in side), sum(won for bid, won in side if bid)
    return nils + (10 * bid - 9 * (won - bid) if won >= bid else -10 * bid)
