"""Against a real scheduler and workers, each a process of its own on 127.0.0.1."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from cardodds import acey_deucey, best_card, cribbage, limits
from cardodds.errors import CardOddsError
from cardodds.probability import Run, splitmix

pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

MANUAL = (Path(__file__).parents[2] / "docs/simulation.md").read_text("utf-8")

GAMES = "best-card AS --players 4 --hand-size 13 --trump H --simulate 1000000 --seed 3 --json"


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", self.file)

    def wait_for_address(self):
        for _ in range(600):
            if self.file.exists() and self.file.read_text().endswith("}"):
                self.address = json.loads(self.file.read_text())["address"]
                return
            time.sleep(0.1)
        raise TimeoutError

    def add_worker(self):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny")

    def start(self, *words):
        local = re.search(f"dask {words[0]} .*?(--host.*)", MANUAL)[1].replace("--port 8786", "")
        assert "--dashboard-address 127.0.0.1:0" in local
        settings = {
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            # Dask then gives up on a chunk at the first death, which the runner must survive too.
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0",
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *local.split()],
            env=os.environ | settings,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


def running_cluster(folder):
    cluster = Cluster(folder)
    try:
        cluster.wait_for_address()
        yield cluster
    finally:
        cluster.stop()


@pytest.fixture
def empty(tmp_path):
    yield from running_cluster(tmp_path)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    for cluster in running_cluster(tmp_path_factory.mktemp("cluster")):
        cluster.add_worker()
        yield cluster


def test_a_cluster_deals_the_same_games(cli, cluster):
    assert cli(f"{GAMES} --scheduler {cluster.address}").json == cli(GAMES).json


def test_a_python_strategy_plays_the_same_evenings(cluster):
    def rows(strategy, **where):
        return acey_deucey.simulate(strategy, games=60, seed=1, rows=True, **where).to_csv()

    def whim(view):
        return view.allowed(view.random.randrange(3))

    assert rows(whim, scheduler=cluster.address) == rows(whim)
    with pytest.raises(CardOddsError, match=r"ZeroDivisionError.*cards left"):
        rows(lambda view: 1 / 0, scheduler=cluster.address)


def test_a_python_player_plays_the_same_cribbage(cluster):
    def whim(asked):
        return asked.random.sample(asked.legal, 1 if asked.cut else 2)

    def rows(**where):
        return cribbage.match(whim, whim, 6, seed=1, rows="deals", **where).to_csv()

    assert rows(scheduler=cluster.address) == rows()


def test_a_kernel_reaches_the_workers_as_their_own(cluster):
    def is_the_workers_own(seed, trials, kernel=splitmix.below):
        return kernel is sys.modules["cardodds.probability.splitmix"].below

    assert list(Run(scheduler=cluster.address).chunks(is_the_workers_own, 1, 1)) == [True]


def test_a_tasks_error_reaches_the_caller(cluster):
    with pytest.raises(FileNotFoundError):
        Run(scheduler=cluster.address).total(lambda *_: os.listdir(""), 10**12, 1)  # noqa: PTH208


def test_the_manuals_commands_listen_on_loopback_alone(cluster):
    assert Run(scheduler=cluster.address).total(lambda seed, trials: trials, 1, 1) == 1
    for process in cluster.processes:
        ports = psutil.Process(process.pid).net_connections()
        assert {port.laddr.ip for port in ports if port.status == "LISTEN"} == {"127.0.0.1"}


def test_workers_with_other_code_are_refused_before_they_read_the_task(cluster, monkeypatch):
    class Unreadable:
        def __reduce__(self):
            return int, ("what other code can't load",)

    monkeypatch.setattr("cardodds.probability.cluster._FINGERPRINT", "another")
    with pytest.raises(CardOddsError, match="other code or tables"):
        Run(scheduler=cluster.address).total(Unreadable(), 1, 1)


def test_code_and_tables_tell_copies_apart_and_line_ends_do_not(tmp_path):
    from cardodds.probability.cluster import _fingerprint

    def of(code, table):
        (tmp_path / "tables").mkdir(exist_ok=True)
        (tmp_path / "rules.py").write_bytes(code)
        (tmp_path / "tables/board.npz").write_bytes(table)
        return _fingerprint(tmp_path)

    assert of(b"GO = 1\n", b"\n") == of(b"GO = 1\r\n", b"\n")
    assert of(b"GO = 2\n", b"\n") != of(b"GO = 1\n", b"\n") != of(b"GO = 1\n", b"\r\n")


def test_a_killed_worker_costs_no_results(cluster):
    question = {"players": 4, "hand_size": 13, "trump": "H", "simulate": 4_000_000, "seed": 1}
    doomed = cluster.processes[-1]

    def replace_the_worker(done, total):
        if doomed.poll() is None:
            doomed.kill()
            doomed.wait()
            cluster.add_worker()

    odds = best_card.odds("AS", **question, scheduler=cluster.address, progress=replace_the_worker)
    assert doomed.returncode
    assert odds.simulated_trick == best_card.odds("AS", **question).simulated_trick


def test_no_workers_and_then_no_scheduler(cli, empty, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "FIRST_WORKER_SECONDS", 0)
        refusal = cli(f"{GAMES} --scheduler {empty.address}").refusal
    assert "no workers" in refusal
    assert "--dashboard-address 127.0.0.1:0" in refusal
    empty.add_worker()
    run = Run(scheduler=empty.address, progress=lambda *_: empty.scheduler.kill())
    with pytest.raises(CardOddsError, match="Lost the Dask scheduler"):
        run.total(lambda seed, trials: trials, 10**12, 1)


def greet_as_another_program(server):
    with server.accept()[0] as caller:
        caller.sendall(b"220 This is no scheduler\r\n")
        caller.recv(1024)


@pytest.mark.parametrize("port", ["refusing", "silent", "foreign"])
def test_an_unreachable_scheduler(cli, monkeypatch, port):
    monkeypatch.setattr(limits, "SCHEDULER_SECONDS", 0.5)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if port != "refusing":
            held.listen()
        if port == "foreign":
            threading.Thread(target=greet_as_another_program, args=[held], daemon=True).start()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        refusal = cli(f"{GAMES} --scheduler {address}").refusal
    assert refusal == f"Error: No Dask scheduler answers at {address}.\n"


@pytest.mark.parametrize("address", ["''", "8786", "'no such thing'"])
def test_an_unreadable_address(cli, monkeypatch, address):
    monkeypatch.setattr("cardodds.probability.cluster.Client", None)
    assert "like tcp://HOST:8786" in cli(f"{GAMES} --scheduler {address}").refusal


def test_without_the_cluster_extra(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "cardodds.probability.cluster", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "-m pip install distributed" in cli(f"{GAMES} --scheduler anywhere").refusal
