import html
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardodds import cribbage, limits
from cardodds.web.engine import EXAMPLE_RECORD

SEED = 8_675_309_123_456
MARKUP = "<img src=x onerror=alert(1)>"


def choice_in(view):
    cards = {"discard": view.legal[:2], "peg": view.legal[:1]}.get(view.phase, ())
    return {"move": view.move, "choice": ["4"] if view.phase == "count" else [*map(str, cards)]}


def mentions(text, card):
    spellings = {str(card), str(card).replace("T", "10"), card.face, card.name}
    return any(re.search(rf"(?<![\w.]){spelling}(?!\w)", text) for spelling in spellings)


def test_no_response_in_a_whole_game_holds_an_unseen_card_or_the_seed(client, coach):
    game = coach.new_game("fast", target=61, muggins=True, seed=SEED)
    table, review, moments = f"/play/{game.id}", f"/review/{game.id}", []
    while (view := game.view()).phase != "over":
        of_this_deal = [table, f"{table}?hint={view.move}"]
        of_the_game = ["/play", "/review", "/history", "/history/records", f"{review}/record"]
        of_the_game += [review, f"{review}?player=1"]
        of_the_game += [f"/charts{review}?chart=chances"] * (view.move < 6)
        refused = client.post(table, data={"move": view.move, "choice": "joker"})
        for whole, addresses in ((False, of_this_deal), (True, of_the_game)):
            responses = [client.get(address) for address in addresses]
            assert {response.status_code for response in responses} == {200}
            texts = [f"{each.headers} {each.text}" for each in (*responses, refused)]
            moments.append((view, whole, html.unescape(" ".join(texts))))
        assert client.post(table, data=choice_in(view)).status_code == 200

    deals, secrets = game.record().deals, 0
    for view, whole, text in moments:
        deal = deals[view.deal - 1]
        seen = {card for event in view.log if event.deal == view.deal for card in event.cards}
        seen.update(view.hand)
        for earlier in deals[: view.deal - 1] if whole else ():
            seen.update([earlier.cut], *earlier.hands[0], *earlier.hands[1])
        theirs = {*deal.hands[1].kept, *deal.hands[1].thrown, deal.cut} - {None}
        assert not [card for card in theirs - seen if mentions(text, card)]
        assert whole or all(mentions(text, card) for card in theirs & seen)
        assert str(SEED) not in text
        secrets += len(theirs - seen)
    assert secrets > 50
    assert str(SEED) in client.get(f"{review}/record").text


def test_a_repeated_move_is_refused_and_the_game_is_shown_as_it_stands(client, coach):
    game = coach.new_game(seed=1)
    move = choice_in(game.view())
    client.post(f"/play/{game.id}", data=move)
    after, again = game.view(), client.post(f"/play/{game.id}", data=move)
    assert (again.status_code, game.view().move) == (400, after.move)
    assert f'name="move" value="{after.move}"' in again.text
    assert "had moved on" in html.unescape(again.text)


def test_an_opponent_is_never_a_program(client, coach):
    assert client.post("/play", data={"opponent": "cmd:true"}).status_code == 400
    assert coach.games().total == 0


def test_a_record_is_never_a_files_name(client, tmp_path):
    (tmp_path / "game.txt").write_text(EXAMPLE_RECORD)
    refused = client.post("/review", data={"record": str(tmp_path / "game.txt")})
    assert (refused.status_code, "Line 1" in refused.text) == (400, True)


def test_pasted_and_uploaded_records_are_the_same_game(client, coach):
    pasted = client.post("/review", data={"record": EXAMPLE_RECORD})
    saved = ("\ufeff" + EXAMPLE_RECORD.replace("\n", "\r\n")).encode()
    uploaded = client.post("/review", files={"file": ("game.txt", saved)})
    assert pasted.url.path == uploaded.url.path == "/review/1"
    assert coach.review(1).games[0].report().headline in pasted.text
    exported = client.get("/history/records")
    assert "attachment" in exported.headers["content-disposition"]
    assert cribbage.read_records(exported.text) == cribbage.read_records(EXAMPLE_RECORD)


def test_the_page_says_what_an_import_did(client):
    record = EXAMPLE_RECORD.replace("You", "South")
    added = client.post("/review", data={"record": record}).text
    assert "Added 1 game, changed 0 and skipped 0." in added
    assert "Nothing joined your history. Neither player of game 1 is known to be you." in added
    changed = client.post("/review", data={"record": record, "me": "south"}).text
    assert "Changed: you are South" in changed
    assert "of yours joined your history" in changed
    several = client.post("/review", data={"record": f"{record}\nGame\n7*-0"})
    assert several.url.path == "/history"
    assert "Added 1 game, changed 0 and skipped 1." in several.text
    assert "Added" not in client.get("/history?imported=unknown").text
    assert "# Your side: South" in client.get("/review/1/record").text


def test_a_bad_record_is_kept_with_its_line_and_cause(client):
    record = EXAMPLE_RECORD.replace("Cut: 5", "Cut: 11")
    refused = client.post("/review", data={"record": record})
    assert re.search(r'id="record-error" data-announce>Line 6: [^<]*11', refused.text)
    assert "The line is &#39;Cut: 11&#39;." in refused.text
    assert f"{record}</textarea>" in refused.text


def test_an_upload_is_limited_in_deals(client, coach):
    many = f"{EXAMPLE_RECORD}\n" * (limits.WEB_RECORD_DEALS + 1)
    assert "at most 500 deals" in client.post("/review", files={"file": ("a", many)}).text
    assert coach.games().total == 0


def test_names_titles_and_comments_stay_text(client):
    record = EXAMPLE_RECORD.replace("North", MARKUP).replace("You", "<b>")
    page = client.post("/review", data={"record": f"{record}\n# {MARKUP}\nTitle: {MARKUP}"})
    assert page.status_code == 200, page.text
    for text in (page.text, *(client.get(path).text for path in ("/history", "/review"))):
        assert "&lt;img src=x" in text
        assert "<img src=x" not in text
    chart = client.get("/charts/review/1?chart=chances")
    assert chart.headers["content-type"] == "application/json"
    assert "The chance to win for <b>" in chart.text


def test_a_games_errors_are_retried_in_turn(client, coach):
    client.post(
        "/review",
        data={"record": EXAMPLE_RECORD.replace("2-5-J-K (8-9)", "2-5-8-K (J-5)").split("Cut")[0]},
    )
    (error,) = [each for each in coach.review(1).games[0].decisions if each.is_error]
    drill = client.post("/review/1/retry", data={"player": "0"})
    assert error.position.question in drill.text
    answer = {"choice": [*map(str, error.best)]}
    graded = client.post(drill.url.path, data=answer)
    assert 'class="grade best"' in graded.text
    before = coach.history().decisions
    assert client.get(graded.url).text == graded.text
    assert client.post(drill.url.path, data=answer).url.path == "/practice"
    assert coach.history().decisions == before


def test_deleting_a_game(client, coach):
    game = coach.new_game()
    assert "No games are stored" in client.post("/history", data={"delete": game.id}).text
    assert client.get(f"/play/{game.id}").status_code == 404


def test_a_damaged_database_is_named_and_left_alone(client, coach):
    coach.path.parent.mkdir()
    coach.path.write_bytes(b"not a database" * 100)
    for refused in (client.get("/history"), client.post("/play"), client.get("/practice")):
        assert (refused.status_code, "is damaged" in refused.text) == (409, True)
    assert coach.path.read_bytes() == b"not a database" * 100


FIELDS = st.dictionaries(
    st.sampled_from(
        [
            *("move", "choice", "opponent", "target", "kind", "mistakes", "until", "next", "hint"),
            *("position", "record", "me", "player", "decision", "from", "by", "chart", "cancel"),
            *("games", "seed", "first", "second", "simulate"),
            *("tap", "picked", "points", "score-0", "game", "dealer", "name-1", "review"),
        ]
    ),
    st.sampled_from(["", "0", "1", "2", "-1", "9" * 30, "5 5", "peg", "[]", "true", EXAMPLE_RECORD])
    | st.text(max_size=8),
)
PATHS = st.sampled_from(
    [
        *("/play", "/play/1", "/play/2", f"/play/{'9' * 30}", "/practice", "/practice/1"),
        *("/practice/graded", "/review", "/review/1", "/review/2/retry", "/history"),
        *("/charts/history", "/charts/review/2", "/charts/cribbage/score", "/charts/best-card"),
        *("/simulations/cribbage/match", "/charts/simulations/cribbage/suits"),
        *("/companion", "/companion/1", "/companion/2", "/companion/3", "/play/3"),
    ]
)


def test_no_input_is_a_server_error(client, coach):
    coach.new_game(seed=1)
    coach.import_games(cribbage.read_records(EXAMPLE_RECORD))
    coach.new_companion()
    coach.practice(1).next()

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(PATHS, FIELDS)
    def send(path, fields):
        assert client.get(path, params=fields).status_code < 500
        assert client.post(path, data=fields).status_code < 500

    send()


@pytest.mark.parametrize("path", ["/review/", "/play/", "/practice/", "/charts/review/"])
def test_a_number_of_thousands_of_digits_is_not_found(client, path):
    assert client.get(path + "9" * 5000).status_code == 404


def test_the_lobby_sets_the_terms(client, coach):
    terms = {"opponent": "fast", "target": "91", "score": "80-85*", "match-points": "true"}
    assert client.post("/play", data=terms).status_code == 200
    view = coach.game(1).view()
    assert (view.target, view.scores, view.dealer, view.match_points) == (91, (80, 85), 1, True)
    assert "from 0 to 60" in client.post("/play", data=terms | {"target": "61"}).text


def test_a_review_opens_on_you_with_the_worst_first_and_its_retries_lead_back(client, coach):
    record = "Ann vs Bob\n60*-60\nAnn: 2-3-4-6 (8-9)\nBob: 5-7-9-K (5-J)\nCut: Q\nPlay: 5 2 K 3"
    page = client.post("/review", data={"record": f"Players: {record}", "me": "Bob"}).text
    errors = [each for each in coach.review(1).games[0].by(1) if each.is_error]
    assert re.search(r'value="1" checked><span>Bob', page)
    assert "For Bob, luck" in page
    losses = [float(loss) for loss in re.findall(r"costs ([\d.]+)%", page)][: len(errors)]
    assert len(losses) > 1
    assert losses == sorted(losses, reverse=True)

    first = client.post("/review/1/retry", data={"player": "1"}).url
    for id in range(1, len(errors) + 1):
        assert f'action="/practice/{id}"' in client.get(first).text
        position = coach.practice().drill(id).position
        coach.practice().answer(id, position.legal[: 1 + (position.kind == "discard")])
    assert client.get(first).url.path == "/review/1"
