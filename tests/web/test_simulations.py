import threading
import time

import pytest

from cardodds import best_card, cribbage, limits
from cardodds.web import asking
from cardodds.web.engine import EXAMPLE_RECORD

SIMULATIONS = asking.SIMULATIONS
DEALS = "/api/simulations/best-card?card=K&players=5&hand-size=3&simulate="
ENDLESS = f"{DEALS}{limits.WEB_DEALS}"


def follow(client, started, until=lambda job: job["status"] not in ("waiting", "running")):
    assert started.status_code == 202, started.text
    while not until(job := client.get(started.headers["location"]).json()):
        time.sleep(0.02)
    return job


def test_a_result_is_the_commands_for_that_seed(client, cli):
    job = follow(client, client.post(f"{DEALS}50000"))
    line = f"best-card K --players 5 --hand-size 3 --simulate 50000 --seed {job['seed']} --json"
    assert job["result"] == cli(line).json


@pytest.mark.parametrize("simulation", SIMULATIONS.values(), ids=SIMULATIONS)
def test_each_runs_and_has_a_page_at_its_seed(client, simulation):
    query = f"{simulation.example}&seed=7".replace("000", "")
    job = follow(client, client.post(f"/api/simulations{simulation.path}?{query}"))
    assert (job["status"], job["result"]["seed"]) == ("done", 7)
    assert job["id"] in client.get(f"/simulations{simulation.path}?{query}").text


def test_the_queue_is_bounded_and_can_be_cancelled(client):
    started = [client.post(ENDLESS) for _ in range(limits.WEB_SIMULATIONS)]
    assert client.post(ENDLESS).status_code == 429
    running = follow(client, started[0], until=lambda job: job["done"])
    assert running["done"] < running["total"] == limits.WEB_DEALS
    assert client.get(started[1].headers["location"]).json()["status"] == "waiting"
    assert client.get("/api/cribbage/stats").status_code == 200
    for each in started:
        assert client.delete(each.headers["location"]).json()["status"] == "cancelled"
    assert follow(client, client.post(f"{DEALS}10"))["status"] == "done"
    assert client.get(started[0].headers["location"]).json()["done"] < limits.WEB_DEALS


def test_a_simulation_is_stopped_at_the_time_limit(client, monkeypatch):
    monkeypatch.setattr(limits, "WEB_SIMULATION_SECONDS", 0.05)
    job = follow(client, client.post(ENDLESS))
    assert job["status"] == "failed"
    assert "may run for" in job["error"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        (f"{DEALS}{limits.WEB_DEALS + 1}", "from 1 to 1,000,000,000"),
        (DEALS, "how many"),
        (f"{DEALS}10&jobs=200", "No parameter is called 'jobs'"),
        (f"{DEALS}10&scheduler=localhost", "No parameter is called 'scheduler'"),
        (f"{DEALS}10&seed=-1", "seed must be"),
        ("/api/simulations/acey-deucey/simulate?strategy=hope", "'hope' is not a strategy"),
        ("/api/simulations/acey-deucey/simulate?rules=house.toml", "No parameter"),
        ("/api/simulations/cribbage/match?first=fast&second=cmd:true", "must be one of random"),
        ("/api/simulations/cribbage/match?first=CMD:true&second=fast", "must be one of random"),
    ],
)
def test_bad_input_is_refused_before_it_is_queued(client, address, words):
    response = client.post(address)
    assert response.status_code == 400
    assert words in response.json()["detail"]


def test_only_a_post_starts_one(client):
    assert client.get(f"{DEALS}10").status_code in (404, 405)
    assert client.post(f"{DEALS}10", json={"seed": 1}).status_code == 415
    page = client.get("/simulations/cribbage/match?games=10&seed=123456").text
    assert "data-poll" not in page
    assert "/api/simulations/" not in page


def test_one_worker_simulates_and_reviews_without_a_thread(monkeypatch):
    question = {"card": "K", "players": 5, "hand_size": 3, "simulate": 10**6, "seed": 1}
    on_threads = best_card.odds(**question, jobs=2).to_json()
    monkeypatch.delattr(threading.Thread, "start")
    assert best_card.odds(**question, jobs=1).to_json() == on_threads
    assert cribbage.review(cribbage.read_records(EXAMPLE_RECORD), jobs=1).games


def test_a_page_keeps_a_typed_seed_and_reads_thousands(client):
    path, fields = "/simulations/best-card", {"card": "K", "players": 4, "hand-size": 3}
    typed = client.post(path, data=fields | {"simulate": "20,000", "seed": "77"})
    drawn = client.post(path, data=fields | {"simulate": "2 000"})
    assert (typed.status_code, drawn.status_code) == (200, 200)
    assert 'seed-hint" value="77"' in typed.text
    assert 'seed-hint" value=""' in drawn.text


def test_a_simulation_is_found_and_cancelled_from_another_page(client, app, monkeypatch):
    queue = app.app.state.queue
    monkeypatch.setattr(queue._executor, "submit", lambda _: None)
    client.post("/simulations/cribbage/suits", data={"simulate": "123"})
    job = queue.active[-1]
    assert f'name="cancel" value="{job.id}"' in client.get("/simulations/cribbage/match").text
    client.post("/simulations/cribbage/match", data={"cancel": job.id})
    assert job.status == "cancelled"
