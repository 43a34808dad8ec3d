import ast
import pickle
import re
from pathlib import Path
from urllib.parse import parse_qsl

import click
import pytest

import cardodds
from cardodds import catalogue
from cardodds.cli.options import option
from cardodds.errors import CardOddsError, named
from cardodds.probability.runner import Run
from cardodds.web.asking import SIMULATIONS

OFFERED = {
    f"{path} {each.name}": each
    for path, question in catalogue.questions().items()
    for each in question.parameters
    if not (each.local or each.offered or each.heading)
}


@pytest.mark.parametrize("parameter", OFFERED.values(), ids=OFFERED)
def test_a_request_is_read_and_refused_as_click_does_it(parameter):
    command = click.command()(option(parameter)(lambda **_: None))
    for text in (None, "3", " 4 ", "1_0", "2.5", "two", "RANDOM", "Yes", "off", "it's"):
        given = {parameter.keyword: [text] if parameter.several else text} if text else {}
        try:
            expected = command.make_context("", [], default_map=given).params[parameter.keyword]
        except click.UsageError as error:
            expected = error.format_message().replace(f" / '--{parameter.alias}'", "")
        try:
            found = parameter.read([text] if text else [])
        except CardOddsError as error:
            found = str(error)
        assert found == expected


@pytest.mark.parametrize("offer", SIMULATIONS.values(), ids=SIMULATIONS)
def test_a_check_simulates_nothing(offer, monkeypatch):
    monkeypatch.delattr(Run, "chunks")
    values = offer.read(parse_qsl(offer.example))
    offer.question.check(values)
    with pytest.raises(AttributeError, match="chunks"):
        offer.question.answer(values)


def test_a_message_names_an_option_or_a_field_and_leaves_typed_text_alone():
    typed = "--cut"
    error = CardOddsError(t"{typed} is not {1000:,} {named('cards_left')}.", "cards_left")
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert str(each) == "--cut is not 1,000 --cards-left."
        assert (each.on_page, each.field) == ("--cut is not 1,000 cards left.", "cards_left")


def test_no_refusal_that_a_page_could_show_spells_out_an_option():
    local = {
        each.name for q in catalogue.questions().values() for each in q.parameters if each.local
    }
    spelled = [
        (file.name, name)
        for file in Path(cardodds.__file__).parent.rglob("*.py")
        if "cli" not in file.parts[-3:]
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Raise)
        for name in re.findall(r"--([a-z][a-z-]*)", ast.unparse(node))
        if name not in {*local, "scheduler", "port"}
    ]
    assert spelled == []
