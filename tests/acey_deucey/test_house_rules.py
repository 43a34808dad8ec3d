import subprocess
import sys
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardodds.acey_deucey import RULES, HouseRules, card, odds
from cardodds.errors import CardOddsError
from tests.acey_deucey.house import HOUSES

NAMES = [rule.name for rule in RULES]
AWKWARD = ["1e999999999", "1e-999999999", "0e999999999", "1e" + "9" * 30, "9" * 5000, "sNaN", "-0"]
values = st.one_of(
    st.sampled_from([*AWKWARD, *(choice for rule in RULES for choice in rule.choices)]),
    st.text(),
    st.integers(-2, 12).map(str),
    st.decimals().map(str),
)


@pytest.mark.parametrize("rules", HOUSES, ids=repr)
def test_rules_come_back_from_their_text(rules):
    assert HouseRules.read(rules.options()) == rules == eval(repr(rules))


def test_a_form_left_as_it_was_gives_the_usual_rules():
    assert HouseRules.read({rule.name: rule.default for rule in RULES}) == HouseRules()


def test_the_houses_tested_use_every_choice():
    for rule in RULES:
        used = {rules.options().get(rule.name, rule.default) for rules in HOUSES}
        assert used >= set(rule.choices)


def test_every_rule_is_an_option(cli):
    shown = cli("acey-deucey odds --help").out
    assert all(f"--{name.replace('_', '-')} " in shown for name in NAMES)


def test_a_file_as_windows_saves_it_with_options_on_top(cli, tmp_path):
    file = tmp_path / "friday.toml"
    text = (
        '# Friday\r\n\r\nSting = 4\r\nchip = 0.1\r\npair = "Higher lower"\r\nace-sting = false\r\n'
    )
    file.write_bytes(text.encode("utf-8-sig"))
    expected = HouseRules(sting=4, chip=Decimal("0.1"), pair="higher-lower", ace_sting=False)
    assert HouseRules.load(file) == expected
    found = cli(f"acey-deucey odds A K --rules {file} --sting 3 --json").json
    assert (
        found == odds("A K", rules=expected, sting=3).to_dict() != odds("A K", rules=file).to_dict()
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'pair = "forfeit" # Zoë\'s\n"ace-sting" = false\nchip = 0.5\nmax_bet = 1_000',
        "pair = forfeit\nace-sting = no\nchip = .5\nmax-bet = $1,000\nmin-bet = none",
        "Pair: Forfeit.\r\n\r\n---\r\nAce sting: No\r\nChip: £0,50\r\nMax bet: 1000\r\n",
        "- pair = “forfeit”,\n- ace sting off\n--chip .50\nmax bet\t1000\npair sting = None",
    ],
)
def test_rules_as_people_type_them(text, encoding):
    expected = HouseRules(pair="forfeit", ace_sting=False, chip="0.5", max_bet=1000)
    assert HouseRules.from_toml(text.encode(encoding)) == expected


def test_text_never_names_a_file(tmp_path):
    (tmp_path / "rules.toml").write_text("sting = 3")
    with pytest.raises(CardOddsError, match="Path"):
        odds("3 Q", rules=str(tmp_path / "rules.toml"))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("stings = 2", "stings"),
        ("sting = 2.5", "whole number"),
        ("sting = true", "whole number"),
        ("\npair = forfiet", "Line 2 .* forfeit"),
        ("maxbet: 5", "Did you mean 'max-bet = 5'"),
        ("Friday rules\nsting = 3", "write '# Friday rules'"),
        ("chip =", "no value"),
        ("sting = 3, decks = 2", "whole number"),
        ("chip = 0", "more than 0"),
        ("ante = inf", "finite"),
        ("min-bet = 5\nmax-bet = 2", "min-bet 5 and max-bet 2"),
        ("max-bet = 5\nmax_bet = 2", "twice"),
        ("shuffle-below = 53", "only 52"),
    ],
)
def test_mistakes_are_named(text, named):
    with pytest.raises(CardOddsError, match=named):
        HouseRules.from_toml(text)


@settings(deadline=2_000, max_examples=300)
@given(st.dictionaries(st.sampled_from(NAMES) | st.text(max_size=5), values, max_size=2))
def test_fuzz_of_a_form(options):
    with suppress(CardOddsError):
        assert card(rules=options).to_json()


@pytest.mark.parametrize("value", AWKWARD, ids=lambda value: value[:12])
def test_awkward_numbers_in_every_rule(value):
    for name in NAMES:
        with suppress(CardOddsError):
            assert getattr(HouseRules.from_toml(f"{name} = {value}"), name) == 0


@settings(deadline=2_000, max_examples=300)
@given(st.binary() | st.builds("{} = {}".format, st.sampled_from(NAMES), values))
@example("ante = " + "[" * 7000)
@example("decks = 0x" + "f" * 7000)
@example("a" + ".a" * 3900 + " = 1")
def test_fuzz_of_a_file(text):
    with suppress(CardOddsError):
        assert isinstance(HouseRules.from_toml(text), HouseRules)


def test_quick_commands_load_nothing_heavy():
    script = (
        "import sys; from cardodds.cli import run\n"
        "for line in ('odds 3 Q', 'ace', 'card', 'track 3 Q'):\n"
        "    run(['acey-deucey', *line.split()])\n"
        "assert not {'numpy', 'numba', 'altair'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
