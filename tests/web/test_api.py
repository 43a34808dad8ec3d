import shlex
from urllib.parse import parse_qsl

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardodds.cli import cardodds
from cardodds.web import asking

COMMANDS, SIMULATIONS = asking.QUICK, asking.SIMULATIONS
WITHHELD = {
    "seconds",
    *("as_json", "as_csv", "plot", "chart", "rules", "rows", "save", "record"),
    *("simulate", "seed", "jobs", "scheduler", "time_limit"),
}
ODD_TEXT = st.one_of(
    st.sampled_from(
        [
            *(
                "",
                " ",
                "0",
                "1",
                "2",
                "3",
                "5",
                "-1",
                "1e999",
                "nan",
                "9" * 5000,
                "½",
                "٣",
                "0.001",
            ),
            *("true", "false", "low", "random", "euchre", "wizard", "H", "K=2", "JH=partner", "go"),
            *("AS", "A A", "5 5 5 5 5", "joker", "120*-120", "0-0", "2-6", "--help", "\x00", "<b>"),
            *("bet 2", "undo", "pone:", "higher-lower", "payout", "table", "2H 3H 4H 5H 6H"),
        ]
    ),
    st.text(max_size=12),
)


def command_line(command, query):
    words = command.path.split("/")[1:]
    for name, text in parse_qsl(query):
        param = command.parameters[name]
        if param.argument:
            words.append(text)
        else:
            words += [f"--{name}"] if param.is_flag else [f"--{name}", text]
    return shlex.join([*words, "--json"])


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_each_answer_is_exactly_the_commands_json(client, cli, command):
    response = client.get(f"/api{command.path}?{command.example}")
    assert response.headers["content-type"] == "application/json"
    assert response.text == cli(command_line(command, command.example)).out


def test_the_published_example(client):
    address = "/api/cribbage/discard?cards=AS+AH+4S+6D+7D+8C&dealer=true&opponent=random"
    assert client.get(address).json()["options"][0]["net"]["exact"] == "991/66"


@pytest.mark.parametrize(
    "query",
    [
        "cards=2+10&aces=1&twos=1&cards-left=40",
        "second=10&first=2&aces=1&twos=1&cards_left=40&pot=",
        "cards=2,10&left=A%3D1&left=2%3D1&cards-left=40",
    ],
)
def test_parameters_may_be_spelled_as_options_or_keywords(client, query):
    assert client.get(f"/api/acey-deucey/odds?{query}").json()["ev"]["exact"] == "251/1720"


@pytest.mark.parametrize(("flag", "total"), [("crib", 0), ("crib=true", 0), ("crib=false", 4)])
def test_flags(client, flag, total):
    found = client.get(f"/api/cribbage/score?cards=2H+4H+6H+8H&cut=QS&{flag}")
    assert found.json()["total"] == total


@pytest.mark.parametrize(
    ("path", "query", "field"),
    [
        ("/cribbage/discard", "cards=AS+AS+4S+6D+7D+8C&dealer=true", "cards"),
        ("/cribbage/discard", "cards=A46789&dealer=true&players=two", "players"),
        ("/cribbage/discard", "cards=A46789&dealer=true&opponent=weak", "opponent"),
        ("/cribbage/score", "cut=5S", "cards"),
        ("/cribbage/board", "score=130-5&dealer=true", "score"),
        ("/best-card", "card=K", "players"),
        ("/best-card", "players=4", "card"),
        ("/acey-deucey/odds", "cards=3+Q&aces=1", "cards-left"),
    ],
)
def test_bad_input_gets_the_commands_message(client, cli, path, query, field):
    response = client.get(f"/api{path}?{query}")
    message = cli(command_line(COMMANDS[path], query)).refusal.removeprefix("Error: ").strip()
    assert (response.status_code, response.json()) == (400, {"detail": message, "field": field})


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/cribbage/score?cards=5555&cut=J&cut=Q", "cut is given twice"),
        ("/cribbage/stats?verbose=1", "No parameter is called 'verbose'"),
        ("/cribbage/suits?simulate=10", "start by POST"),
        ("/acey-deucey/table?decks=3", "at most 1,500,000 states"),
    ],
)
def test_other_refusals(client, address, words):
    response = client.get(f"/api{address}")
    assert response.status_code == 400
    assert words in response.json()["detail"]


def test_the_tracker_needs_no_events(client, cli):
    assert client.get("/api/acey-deucey/track").text == cli("acey-deucey track --json").out


def test_a_large_table_is_streamed_whole(client):
    response = client.get("/api/acey-deucey/table")
    assert "content-length" not in response.headers
    assert response.text.count("\n{") == 182_478
    assert response.text.endswith("]}\n")


@pytest.mark.parametrize("name", sorted(WITHHELD))
def test_no_request_names_a_file_a_scheduler_or_more_work(client, tmp_path, name):
    for command in COMMANDS.values():
        query = [*parse_qsl(command.example), (name, str(tmp_path / "card.html"))]
        assert client.get(f"/api{command.path}", params=query).status_code == 400
    assert not (tmp_path / "card.html").exists()


def test_every_other_option_is_offered():
    for command in (*COMMANDS.values(), *SIMULATIONS.values()):
        offered = {param.keyword for param in command.parameters.values()}
        assert {param.keyword for param in command.question.parameters} - offered <= WITHHELD


def test_every_analysis_command_is_offered():
    others = {"bot", "train", "measure", "play", "practice", "review", "games", "history"}
    for game in ("cribbage", "acey-deucey"):
        names = set(cardodds.get_command(None, game).list_commands(None)) - others
        assert {f"/{game}/{name}" for name in names} <= {*COMMANDS, *SIMULATIONS}


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_no_input_is_a_server_error(client, command, data):
    names = st.sampled_from([*command.parameters, "tap", "drop", "show", "typed", "amount"])
    changes = data.draw(st.dictionaries(names, ODD_TEXT, min_size=1, max_size=3))
    query = dict(parse_qsl(command.example)) | changes
    if command.path != "/acey-deucey/table":  # whose good answers are tens of megabytes
        assert client.get(f"/api{command.path}", params=query).status_code in (200, 400)
    assert client.get(command.path, params=query).status_code in (200, 400)


def test_the_description_has_every_command_with_its_options(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    assert {f"/api{path}" for path in COMMANDS} <= paths.keys()
    described = {each["name"]: each for each in paths["/api/cribbage/discard"]["get"]["parameters"]}
    assert described["cards"]["required"]
    assert described["dealer"]["schema"] == {"type": "boolean"}
    assert described["opponent"]["schema"]["enum"] == ["skilled", "random"]
    assert described["players"]["schema"] == {"type": "integer", "default": 2}
    assert all(path in client.get("/docs").text for path in paths)
