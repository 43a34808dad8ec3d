"""The analysis pages as the server draws them, which is also how they work without scripts."""

import html
import re
from itertools import pairwise, product
from urllib.parse import parse_qsl, urlsplit

import pytest

from cardodds.web import asking
from cardodds.web.pages import MENU, templates
from cardodds.web.track import track_for

COMMANDS = asking.QUICK


def state(response):
    """The fields in the address that the page gives as its own."""
    address = html.unescape(re.search(r'data-address="([^"]*)"', response.text)[1])
    return dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_page_has_a_field_for_each_parameter_and_links_to_the_same_answer(client, command):
    page = client.get(f"{command.path}?{command.example}")
    fields = set(re.findall(r'<(?:input|select)[^>]* name="([^"]+)"', page.text))
    # Some controls stand for several parameters, and others come with the game that needs them.
    implied = {"pone", "partner", "seat"}
    implied |= {"variant", "players", "lowball", "seed"} if "game" in fields else set()
    assert command.parameters.keys() - fields <= implied
    link = html.unescape(re.search(r'href="(/api/[^"]+)"', page.text)[1])
    query = parse_qsl(urlsplit(link).query)
    assert {pair for pair in parse_qsl(command.example) if pair[0] != "played"} <= set(query)
    assert command.answer(query).report().headline[-25:].lower() in words(page).lower()


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_every_chart_is_drawn(client, command):
    page = client.get(f"{command.path}?{command.example}")
    for address in re.findall(r'<vega-chart[^>]* src="([^"]+)"', page.text):
        chart = client.get(f"{html.unescape(address)}&theme=dark&size=narrow").json()
        assert chart["config"]["background"] == "#18201c"
        assert chart["config"]["legend"]["orient"] == "bottom"
    assert page.status_code == 200


@pytest.mark.parametrize(
    ("path", "query", "changed"),
    [
        ("/cribbage/discard", "cards=ace+of+spades&tap=TH", {"cards": "AS TH"}),
        ("/cribbage/discard", "cards=AS+TH&tap=AS", {"cards": "TH"}),
        ("/cribbage/discard", "cards=5+5&tap=5", {"cards": "5 5 5"}),
        ("/cribbage/discard", "cards=5+6+5&drop=cards+5", {"cards": "5 6"}),
        ("/cribbage/discard", "cards=A2345&players=3&tap=6", {"cards": "A2345"}),
        ("/cribbage/score", "cards=5H+5D+5C+JS&tap=5S", {"cut": "5S"}),
        ("/cribbage/peg", "kept=A46T&played=4+J+T&tap=go", {"played": "4 J T go"}),
        ("/acey-deucey/track", "events=3+Q&tap=bet&amount=2", {"events": "3 Q bet:2"}),
        ("/acey-deucey/track", "events=3+Q&tap=undo", {"events": "3"}),
        ("/acey-deucey/track", "events=3+Q&typed=p+five", {"events": "3 Q pass 5"}),
        ("/acey-deucey/track", "events=3+Q&tap=bet&amount=99", {"events": "3 Q"}),
        ("/acey-deucey/track", "players=&tap=3", {"players": "", "events": "3"}),
    ],
)
def test_a_tap_edits_the_address(client, path, query, changed):
    found = state(client.get(f"{path}?{query}"))
    assert changed.items() <= found.items()
    assert not {"tap", "drop", "amount", "typed"} & found.keys()


@pytest.mark.parametrize("seat", ["pone=true", "dealer=false", "score=0-0*"])
def test_a_link_may_give_the_seat_as_the_command_does(client, seat):
    assert "their crib" in words(client.get(f"/cribbage/discard?cards=A4678K&{seat}"))


def test_an_error_stands_beside_its_field_and_what_was_typed_stays_text(client):
    page = client.get("/cribbage/score", params={"cards": "5H 5D 5C JS", "cut": '"><b>'})
    assert page.status_code == 400
    assert re.search(r'id="cut-error" data-announce>[^<]*is not a card', page.text)
    assert re.search(r'name="cut"[^>]* aria-invalid="true" value="&#34;&gt;&lt;b&gt;"', page.text)
    assert "><b>" not in page.text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/acey-deucey/odds?cards=3+Q&aces=1", "A count needs cards left:"),
        ("/cribbage/peg?kept=569K&match-points=true", "needs the score."),
        ("/cribbage/discard?cards=A46789&players=two", "must be a whole number, not 'two'"),
        ("/acey-deucey/table", "difference in rank."),
    ],
)
def test_a_page_speaks_of_fields_and_never_of_options(client, address, said):
    page = words(client.get(address))
    assert said in page
    assert "--" not in page


def test_a_question_without_a_template_gets_a_field_for_each_parameter(client, monkeypatch):
    plain = templates.get_template("analysis.html")
    monkeypatch.setattr(templates, "select_template", lambda _: plain)
    page = client.get("/best-card/table?card=Q")
    assert COMMANDS["/best-card/table"].parameters.keys() <= {
        *re.findall(r'name="(.+?)"', page.text)
    }
    assert "Queen" in words(page).title()


def test_house_rules_follow_from_page_to_page(client):
    page = client.get("/acey-deucey/track?sting=3&events=3+Q")
    assert 'href="/acey-deucey/card?sting=3"' in page.text
    saved = client.get("/acey-deucey/card.html?sting=3")
    assert "attachment" in saved.headers["content-disposition"]
    assert "House rules: sting 3" in saved.text


def test_a_page_that_needs_the_engine_says_that_it_is_compiling(client, app, monkeypatch):
    monkeypatch.setattr(app.app.state.engine.ready, "wait", lambda _: False)
    waiting = client.get("/cribbage/peg?kept=569K")
    assert "compiling" in words(waiting)
    assert state(waiting) == {"kept": "569K"}
    assert "Throw" in words(client.get("/cribbage/discard?cards=A4678K"))


def test_every_page_in_the_menu_opens(client):
    for pages in MENU.values():
        assert {client.get(path).status_code for path in pages} == {200}


def test_the_table_offers_only_bets_that_the_rules_allow_and_shows_the_bet_down(client):
    def table(events):
        return client.get(f"/acey-deucey/track?players=3&pot=9&max-bet=5&events={events}").text

    assert 'value="bet:5">Max<' in table("3+Q")
    assert "bet:pot" not in table("3+Q")
    assert "bet:pot" in table("pot:4+3+Q")
    assert "2.75" in table("3+Q+bet:2.75").split('class="posts"')[0].rsplit("Bet", 1)[1]
    assert "gap next" in table("3+Q+bet:1")
    assert "gap next" not in table("7+8")
    verdict = table("7+8&consecutive=forfeit").split('class="verdict')[1].split("</p>")[0]
    assert verdict.count("7 and 8") == 1


@pytest.mark.parametrize("sides", [2, 3])
def test_each_hole_is_next_to_the_last_and_inside_the_board(sides):
    for target, lane in product(range(31, 122), range(sides)):
        track = track_for(target, sides, False)
        holes = [complex(*track.hole(lane, score)) for score in range(track.target + 1)]
        assert len(set(holes)) == len(holes)
        assert all(5 < abs(one - other) < 70 for one, other in pairwise(holes))
        assert all(5 < hole.real < 395 and 5 < hole.imag < track.height - 5 for hole in holes)
