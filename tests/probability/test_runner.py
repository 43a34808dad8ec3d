import os
import select
import signal
import subprocess
import sys
import threading
import time
import tracemalloc

import numpy as np
import pytest

from cardodds.errors import CardOddsError
from cardodds.probability import Run


def noise(seed, trials):
    time.sleep(int(seed) % 3 / 1000)  # so that chunks finish out of order
    return np.array([np.random.default_rng(seed).random(trials).sum(), trials])


def test_any_number_of_workers_gives_the_same_sum_to_the_last_bit():
    one, two, many = (Run(5, jobs).total(noise, 1_005, 10).tolist() for jobs in (1, 2, 9))
    assert one == two == many
    assert one[1] == 1_005


def test_chunks_are_seeded_as_numpy_spawns_them():
    spawned = [each.generate_state(1, np.uint64)[0] for each in np.random.SeedSequence(5).spawn(4)]
    assert list(Run(5).chunks(lambda seed, _: seed, 4, 1)) == spawned


def test_progress_counts_up_to_the_total():
    told = []
    Run(progress=lambda *step: told.append(step)).total(noise, 25, 10)
    assert told == [(10, 25), (20, 25), (25, 25)]


def test_memory_does_not_grow_with_the_trials():
    def peak(chunks):
        tracemalloc.start()
        Run(jobs=1).total(lambda *_: np.ones(10_000), chunks, 1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(1_000) < 2 * peak(20)


def test_an_interrupted_run_stops_its_workers():
    started, threads = [], threading.active_count()

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Run(jobs=2, progress=interrupt).total(lambda *_: started.append(1) or 0, 10**12, 1)
    assert len(started) <= 5
    assert threading.active_count() <= threads


def test_python_runs_in_processes_that_end_with_the_run(capfd):
    def task(seed, trials):
        print("chatter")
        return os.getpid(), seed

    workers, seeds = zip(*Run(5, jobs=2).chunks(task, 6, 1, python=True), strict=True)
    assert list(seeds) == list(Run(5).chunks(lambda seed, _: seed, 6, 1))
    assert capfd.readouterr().err.count("chatter") == 6
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_a_busy_process_is_stopped_and_a_dead_one_reported():
    def task(seed, trials):
        return time.sleep(3600) if trials == 1 else os._exit(3)

    with pytest.raises(CardOddsError, match="status 3"):
        Run(jobs=2).total(task, 3, 2, python=True)


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Run().total(lambda *_: 1 / 0, 10**12, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly():
    screen, terminal = os.openpty()
    line = f"-m cardodds best-card K --players 5 --hand-size 3 --simulate {10**11} --jobs 1"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:

        def read_until(words):
            shown = b""
            while words not in shown:
                assert select.select([screen], [], [], 60)[0], shown
                shown += os.read(screen, 4096)
            return shown

        try:
            read_until(b"Simulating")
            command.send_signal(signal.SIGINT)
            assert b"Traceback" not in read_until(b"Stopped.")
            assert (command.wait(30), command.stdout.read()) == (130, b"")
        finally:
            command.kill()
            os.close(screen)
            os.close(terminal)
