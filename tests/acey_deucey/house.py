"""Sets of house rules that between them use every value of every choice."""

from cardodds.acey_deucey import HouseRules

HOUSES = [
    HouseRules(),
    HouseRules(sting=3, pair_sting=1, pair="higher-lower", consecutive="higher-lower"),
    HouseRules(pair="payout", consecutive="forfeit", ace_sting=False, reante="round"),
    HouseRules(pair="forfeit", consecutive="payout", ace_rank="high", shuffle="game", sting=1),
    HouseRules(pair="higher-lower", pair_sting=3, ace_rank="low", shuffle="round", max_bet=3),
    HouseRules(decks=2, shuffle_below=30, reante="shuffle", min_bet="1.10", chip="0.5", ante=2),
    HouseRules(shuffle="turn", ace_sting=False, consecutive="higher-lower", min_bet=2),
    HouseRules(forced_bet=1, pair="split", consecutive="higher-lower"),
    HouseRules(pass_fee="0.5", pair="higher-lower", min_bet=1, consecutive="forfeit"),
    HouseRules(sting_pays="pot", pair="split", max_bet=4, ace_rank="high"),
    HouseRules(sting_pays="pot", pass_fee="0.25", pair="split", shuffle="turn"),
    HouseRules(sting_pays="pot", forced_bet="0.5"),
]
