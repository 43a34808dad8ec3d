import pytest
from starlette.testclient import TestClient

from cardodds import cribbage, limits
from cardodds.web import companion, play, practice, reviews
from cardodds.web.engine import EXAMPLE_RECORD
from cardodds.web.guard import Guard

STATS = "/api/cribbage/stats"
THEME = {"theme": "dark", "back": "/"}


@pytest.fixture
def locked(app):
    return TestClient(
        Guard(app.app, token="sesame"), "http://localhost:8121", follow_redirects=False
    )


@pytest.fixture
def shared(app):
    """As `serve` runs by default."""
    return TestClient(Guard(app.app, token="sesame", open_analyses=True), "http://localhost:8121")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "127.0.0.1:8121", "[::1]:8121"])
def test_loopback_names_are_served(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    [
        "other.example",
        "localhost.other.example",
        "localhost@other.example",
        "localhost:1/x",
        "",
        "[",
    ],
)
@pytest.mark.parametrize("path", ["/", STATS, "/static/page.css"])
def test_foreign_hosts_are_refused(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 400


def test_the_address_that_a_request_arrives_at_is_not_foreign(app):
    assert TestClient(app, base_url="http://192.0.2.7:8121").get("/").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_sites_can_neither_write_nor_call(client, headers):
    assert client.get(STATS, headers=headers).status_code == 403
    assert client.get("/charts/cribbage/stats?chart=scores", headers=headers).status_code == 403
    assert client.post("/theme", data=THEME, headers=headers).status_code == 403
    assert client.delete("/api/simulations/1", headers=headers).status_code == 403


def test_other_sites_can_link_to_pages_only(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/cribbage/stats", headers=link).status_code == 200
    assert client.get(STATS, headers=link).status_code == 403
    assert client.post("/theme", data=THEME, headers=link).status_code == 403


def test_our_own_pages_can_write(client):
    own = {"Origin": "http://localhost:8121", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/theme", data=THEME, headers=own).status_code == 200


@pytest.mark.parametrize(
    "back", ["//other.example", "/\\other.example", "http://other.example", "/\t/x"]
)
def test_a_redirect_stays_on_this_server(client, back):
    response = client.post("/theme", data={"back": back}, follow_redirects=False)
    assert response.headers["location"] == "/"


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_is_limited(client, chunked):
    def post(size):
        body = b"theme=dark&" + b"x" * (size - 11)
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return client.post("/theme", content=iter([body]) if chunked else body, headers=kind)

    assert post(limits.WEB_BODY).status_code == 200
    assert post(limits.WEB_BODY + 1).status_code == 413


@pytest.mark.parametrize(
    "kind", ["multipart/form-data", "multipart/form-data; boundary=a; charset=none", "text/plain"]
)
@pytest.mark.parametrize("body", [b"\xff", b"--a\r\nno header\r\n\r\n", b"--a\r\n\r\n\r\n--a--"])
def test_a_malformed_form_is_refused(client, kind, body):
    assert client.post("/review", content=body, headers={"Content-Type": kind}).is_client_error


@pytest.mark.parametrize("path", ["/", STATS, "/static/live.js", "/nowhere", "/docs"])
def test_every_response_has_the_policy(client, path):
    headers = client.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("path", ["/", STATS, "/static/page.css", "/?token=sesam", "/?token=é"])
def test_nothing_is_served_without_the_token(locked, path):
    assert locked.get(path).status_code == 401
    assert locked.post(path).status_code == 401


def test_the_token_moves_from_the_link_to_a_cookie(locked):
    response = locked.get("/best-card?card=K&token=sesame")
    assert (response.status_code, response.headers["location"]) == (303, "/best-card?card=K")
    assert "HttpOnly" in response.headers["set-cookie"]
    page = locked.get("/best-card?card=K")
    assert page.status_code == 200
    assert "sesame" not in page.text


def test_programs_send_the_token_as_a_bearer_or_a_parameter(locked):
    assert locked.get(STATS, headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert locked.get(f"{STATS}?token=sesame").status_code == 200
    assert locked.get(STATS, headers={"Authorization": "Bearer other"}).status_code == 401


@pytest.mark.parametrize(
    "path", ["/", STATS, f"{STATS}?token=old", "/cribbage/stats?token=old", "/static/page.css"]
)
def test_analyses_need_no_token_by_default(shared, path):
    assert shared.get(path).status_code == 200
    assert not shared.cookies


@pytest.mark.parametrize("query", ["", "?token=old"])
def test_stored_games_always_need_the_token(shared, coach, query):
    coach.import_games(cribbage.read_records(EXAMPLE_RECORD))
    before = [*coach.export()]
    form = {"delete": "1", "move": "0", "record": EXAMPLE_RECORD}
    for route in [
        route for page in (companion, play, practice, reviews) for route in page.router.routes
    ]:
        (method,) = route.methods
        path = route.path.replace("{id:number}", "1")
        response = shared.request(method, path + query, data=form)
        # A graded answer is worked out from its address, which here is empty.
        assert response.status_code == (400 if path == "/practice/graded" else 401), path
    assert [*coach.export()] == before
    assert "North" in shared.get("/history/records?token=sesame").text
