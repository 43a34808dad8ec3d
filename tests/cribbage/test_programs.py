"""Starting and stopping `cmd:` players."""

import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cardodds.cribbage.contest.programs import split_command

EXAMPLE = Path(__file__).parents[2] / "examples/first_fit.py"
# The child shares the match's standard error, which therefore ends only when the child does.
CHILD = "import time, sys; time.sleep(60); sys.exit('outlived')"
PARENT = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {CHILD!r}])"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups and signals")


def match_against(source, *options):
    player = "cmd:" + shlex.join([sys.executable, "-c", f"{PARENT}; {source}"])
    words = [sys.executable, "-m", "cardodds", "cribbage", "match", "random", player, *options]
    return subprocess.Popen(
        words,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits these as ignored.
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
    )


@posix
@pytest.mark.parametrize(
    ("source", "status"),
    [(f"import runpy; runpy.run_path({str(EXAMPLE)!r}, run_name='__main__')", 0), ("print()", 2)],
    ids=["finished", "faulty"],
)
def test_a_players_children_end_with_the_match(source, status):
    with match_against(source, "--games", "2") as match:
        assert "outlived" not in match.stderr.read()
    assert match.returncode == status


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_to_cardodds_alone_stops_players_in_mid_move(name, status):
    thinking = f"sys.stdin.readline(); print('thinking', file=sys.stderr); {CHILD}"
    with match_against(thinking, "--games", "1000", "--jobs", "2", "--time-limit", "100") as match:
        assert any("thinking" in line for line in match.stderr)
        match.send_signal(signal.Signals[name])
        said = match.stderr.read()
    assert "outlived" not in said
    assert "Traceback" not in said
    assert match.returncode == status


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r'"C:\Program Files\bot.exe" -q', [r"C:\Program Files\bot.exe", "-q"]),
        (r"'C:\Program Files\bot.exe' -q", [r"C:\Program Files\bot.exe", "-q"]),
        (r"py C:\Users\O'Neil\bot#2.py", ["py", r"C:\Users\O'Neil\bot#2.py"]),
        (r'\\den\bots\a.exe --in="D:\my tables\"', [r"\\den\bots\a.exe", "--in=D:\\my tables\\"]),
    ],
)
def test_windows_paths(command, words):
    assert split_command(command, windows=True) == words


def test_elsewhere_a_backslash_escapes():
    assert split_command(r"my\ bot 'a b' #1", windows=False) == ["my bot", "a b", "#1"]
