"""The least that a player must do: throw the first cards, and lay the first that fits.

cardodds cribbage match greedy "cmd:python examples/first_fit.py" --games 200
"""

import json
import sys


def pips(card: str) -> int:
    return min("A23456789TJQK".index(card[0]) + 1, 10)


for line in sys.stdin:
    asked = json.loads(line)
    if asked["ask"] == "discard":
        players = asked.get("rules", {}).get("players", 2)
        cards = asked["hand"][: 2 if players == 2 else 1]
    else:
        cards = [next(card for card in asked["hand"] if asked["count"] + pips(card) <= 31)]
    print(json.dumps({"cards": cards}), flush=True)
