"""House rules. Options, forms and files are all made from the one list here."""

import dataclasses
import os
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import (
    money,
    read_choice,
    read_money,
    read_switch,
    read_whole,
)
from cardodds.acey_deucey.rules.rules_file import read_line, spelt
from cardodds.errors import (
    AmbiguousError,
    CardOddsError,
    ImpossibleError,
    LimitError,
    UnreadableError,
    quoted,
)
from cardodds.results import Fields, plural
from cardodds.text import decoded

CARDS_A_TURN = 3
CARDS_TO_SPLIT = 4  # two more for each card of the pair
_NO_GAP = ("nothing", "forfeit", "payout", "higher-lower")
_UNSET = ("none", "no limit")


class Rule(NamedTuple):
    """One house rule, as an option or a form's field needs it."""

    kind: Literal["whole", "money", "choice", "switch"]
    help: str
    choices: tuple[str, ...] = ()
    lowest: int = 0  # of a whole number; for money, 1 forbids zero
    highest: int = 0
    name: str = ""
    default: str = ""  # empty where the rule is unset

    def read(self, value: Any) -> Any:
        if self.default in ("", "0") and str(value).strip().lower() in _UNSET:
            return Decimal(0) if self.default else None
        match self.kind:
            case "whole":
                return read_whole(self.name, value, self.lowest, self.highest)
            case "money":
                return read_money(self.name, value, positive=self.lowest > 0)
            case "switch":
                return read_switch(self.name, value)
        return read_choice(self.name, value, self.choices)


def _whole(lowest: int, highest: int, words: str) -> Rule:
    return Rule("whole", words, lowest=lowest, highest=highest)


@dataclass(frozen=True, kw_only=True, repr=False)
class HouseRules(Fields):
    """How your table plays. Every value may also be given as text.

    >>> HouseRules.read({"pair-sting": "3", "Max bet": "$5", "chip": ""})
    HouseRules(pair_sting='3', max_bet='5')
    """

    sting: Annotated[
        int, _whole(1, limits.STING, "Times the bet lost when the third card matches a post.")
    ] = 2
    pair_sting: Annotated[
        int | None, _whole(1, limits.STING, "The sting when the posts are a pair, if it differs.")
    ] = None
    sting_pays: Annotated[
        str,
        Rule("choice", "A sting costs a multiple of the bet, or the whole pot.", ("bet", "pot")),
    ] = "bet"
    pair: Annotated[str, Rule("choice", "What a pair does.", (*_NO_GAP, "split"))] = "nothing"
    pair_amount: Annotated[Decimal, Rule("money", "A pair's forfeit or payout.")] = Decimal(2)
    consecutive: Annotated[str, Rule("choice", "What consecutive cards do.", _NO_GAP)] = "nothing"
    consecutive_amount: Annotated[
        Decimal, Rule("money", "The forfeit or payout for consecutive cards.")
    ] = Decimal(1)
    ace_rank: Annotated[
        str,
        Rule(
            "choice",
            "A first ace is called and any other is high; or all are high; or all are low.",
            ("call", "high", "low"),
        ),
    ] = "call"
    ace_sting: Annotated[
        bool, Rule("switch", "Whether an ace stings an ace that was called low.", ("yes", "no"))
    ] = True
    ante: Annotated[Decimal, Rule("money", "What each player puts in.", lowest=1)] = Decimal(1)
    reante: Annotated[
        str,
        Rule(
            "choice",
            "Ante again only when the pot is empty, or also at each round or shuffle.",
            ("empty", "round", "shuffle"),
        ),
    ] = "empty"
    min_bet: Annotated[
        Decimal, Rule("money", "The smallest bet, unless the pot is smaller still.")
    ] = Decimal(0)
    max_bet: Annotated[
        Decimal | None, Rule("money", "The largest bet, if the table has one.", lowest=1)
    ] = None
    forced_bet: Annotated[
        Decimal, Rule("money", "Nobody may pass where a card could win, or bet less than this.")
    ] = Decimal(0)
    pass_fee: Annotated[
        Decimal, Rule("money", "Paid to the pot for passing where a card could win.")
    ] = Decimal(0)
    chip: Annotated[Decimal, Rule("money", "Bets are multiples of this.", lowest=1)] = Decimal(
        "0.25"
    )
    decks: Annotated[int, _whole(1, limits.DECKS, "Decks shuffled together.")] = 1
    shuffle: Annotated[
        str,
        Rule(
            "choice",
            "Shuffle only when the deck runs low, or also before each game, round or turn.",
            ("low", "game", "round", "turn"),
        ),
    ] = "low"
    shuffle_below: Annotated[
        int,
        _whole(CARDS_A_TURN, 52 * limits.DECKS, "The deck is low with fewer cards than this."),
    ] = CARDS_A_TURN

    def __post_init__(self) -> None:
        for rule in RULES:
            value = getattr(self, rule.name)
            if value is not None or rule.default:
                object.__setattr__(self, rule.name, rule.read(value))
        if self.max_bet and self.max_bet < self.smallest:
            name = "forced-bet" if self.forced_bet > self.min_bet else "min-bet"
            raise ImpossibleError(
                f"No bet in chips of {money(self.chip)} lies between {name} "
                f"{money(max(self.min_bet, self.forced_bet))} and max-bet {money(self.max_bet)}.",
                "max_bet",
            )
        if self.forced_bet and self.pass_fee:
            raise ImpossibleError(
                "With a forced-bet nobody may pass, so there can be no pass-fee.", "pass_fee"
            )
        if self.pot_sting and (self.pair_sting or self.sting != HouseRules.sting):
            raise ImpossibleError(
                "With sting-pays pot a sting costs the pot, so leave out sting and pair-sting.",
                "sting_pays",
            )
        if self.shuffle_below > self.cards:
            raise ImpossibleError(
                f"shuffle-below is {self.shuffle_below}, but there are only {self.cards} cards.",
                "shuffle_below",
            )

    @classmethod
    def read(cls, options: Mapping[str, Any], base: HouseRules | None = None) -> HouseRules:
        """From a form, a query or options. One left blank keeps its value in `base`."""
        names, given = [rule.name for rule in RULES], {}
        for option, value in options.items():
            name = spelt(str(option))
            if name not in names:
                listed = ", ".join(names).replace("_", "-")
                raise UnreadableError(
                    f"No house rule is called {quoted(option)}. There are: {listed}.", "rules"
                )
            if name in given:
                raise AmbiguousError(f"The rule {quoted(option)} is given twice.", name)
            if value is not None and str(value).strip():
                given[name] = value
        return dataclasses.replace(base or USUAL, **given)

    @classmethod
    def from_toml(cls, text: str | bytes) -> HouseRules:
        """From a file's contents, where TOML's quotes and equals signs may be left out."""
        if len(text) > limits.RULES_FILE:
            raise LimitError(f"House rules may take at most {limits.RULES_FILE:,} bytes.", "rules")
        rules, given = {rule.name: rule for rule in RULES}, {}
        for number, line in enumerate(decoded(text, "rules").splitlines(), 1):
            try:
                if found := read_line(line, rules):
                    name, value = found
                    if name in given:
                        raise AmbiguousError(f"{name.replace('_', '-')} is given twice.")
                    given[name] = value and rules[name].read(value)
            except CardOddsError as error:
                raise type(error)(f"Line {number} of the house rules: {error}", "rules") from None
        return cls.read(given)

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> HouseRules:
        with Path(file).open("rb") as opened:
            return cls.from_toml(opened.read(limits.RULES_FILE + 1))

    def options(self) -> dict[str, str]:
        """The rules that aren't the usual ones, as text that `read` takes back."""
        texts = self.texts()
        return {rule.name: text for rule in RULES if (text := texts[rule.name]) != rule.default}

    def texts(self) -> dict[str, str]:
        """Every rule, where one that is unset is empty."""
        return {rule.name: _text(getattr(self, rule.name)) for rule in RULES}

    @property
    def copies(self) -> int:
        return 4 * self.decks

    @property
    def cards(self) -> int:
        return 52 * self.decks

    @property
    def fewest(self) -> int:
        """The fewest cards that a turn can start with."""
        needed = 2 + CARDS_TO_SPLIT if self.pair == "split" else CARDS_A_TURN
        return self.cards if self.shuffle == "turn" else max(self.shuffle_below, needed)

    @cached_property
    def smallest(self) -> Decimal:
        """The smallest bet, in whole chips."""
        return max(1, ceil(max(self.min_bet, self.forced_bet) / self.chip)) * self.chip

    @property
    def pot_sting(self) -> bool:
        return self.sting_pays == "pot"

    def summary(self) -> str:
        changes = [f"{name.replace('_', '-')} {text}" for name, text in self.options().items()]
        if changes:
            return f"House rules: {', '.join(changes)}; otherwise the usual ones."
        return (
            f"The usual rules: {plural(self.decks, 'deck')}, a sting costs {self.sting} times the "
            "bet, a first ace is called and any other is high."
        )

    def __repr__(self) -> str:
        return f"HouseRules({', '.join(f'{n}={text!r}' for n, text in self.options().items())})"


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


RULES: tuple[Rule, ...] = tuple(
    get_args(field.type)[1]._replace(name=field.name, default=_text(field.default))
    for field in dataclasses.fields(HouseRules)
)
USUAL = HouseRules()

type Rules = HouseRules | Mapping[str, Any] | os.PathLike[str] | None


def rules_of(rules: Rules, changes: Mapping[str, Any]) -> HouseRules:
    """The rules that a function was given, with its keywords on top."""
    if rules is None:
        rules = USUAL
    elif isinstance(rules, os.PathLike):
        rules = HouseRules.load(rules)
    elif isinstance(rules, Mapping):
        rules = HouseRules.read(rules)
    elif not isinstance(rules, HouseRules):
        # Text may come from a query, so it must never name a file to open.
        raise UnreadableError("rules must be HouseRules, a mapping or a Path.", "rules")
    return HouseRules.read(changes, rules) if changes else rules
