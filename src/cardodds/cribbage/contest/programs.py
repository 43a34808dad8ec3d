"""Another program as a player, over the player protocol."""

import contextlib
import os
import queue
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import CancelledError

from cardodds import limits
from cardodds.cards import Card
from cardodds.cribbage.play.asking import Question, answer_from_json
from cardodds.errors import CardOddsError, UnreadableError, quoted

PREFIX = "cmd:"
_GRACE_SECONDS = 1  # for a program to exit by itself once its input ends


class PlayerError(CardOddsError):
    """Another program broke the protocol or the rules."""


class Program:
    """`player` is `cmd:PROGRAM ARGS`. No shell is involved. Call `close` when done."""

    def __init__(self, player: str, time_limit: float = limits.MOVE_SECONDS) -> None:
        self.name, self._time_limit = player, time_limit
        try:
            words = split_command(player[len(PREFIX) :], windows=os.name == "nt")
            if not words:
                raise ValueError("it names no program")
            # In a session of its own, so that whatever it starts can be stopped with it.
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UnreadableError(
                f"{quoted(player)} can't be started: {cause}.", "player"
            ) from None
        self._asked: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Pipes can't time out everywhere, so a thread does the waiting.
        threading.Thread(target=self._converse, daemon=True).start()

    def answer(self, question: Question) -> tuple[Card, ...]:
        self._asked.put(question.to_json().encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._time_limit)
        except queue.Empty:
            raise self.fault(
                f"gave no answer within {self._time_limit:g} s (--time-limit)."
            ) from None
        if not line:
            raise self.fault("exited or closed its output before it answered.")
        try:
            return answer_from_json(line)
        except CardOddsError as error:
            raise self.fault(f"sent something that isn't an answer: {error}") from None

    def fault(self, deed: str) -> PlayerError:
        return PlayerError(f"{quoted(self.name)} {deed}", "player")

    def close(self) -> None:
        dismiss([self])

    def _hang_up(self) -> None:
        self._asked.put(None)
        self._answers.put(b"")  # for a thread that is waiting on a move

    def _kill(self) -> None:
        """With every process that it started."""
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):  # all gone already
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self._process.poll() is None:
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True)
        self._process.kill()
        self._process.wait()

    def _converse(self) -> None:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions
        assert answers
        with contextlib.suppress(OSError), answers, questions:
            for line in iter(self._asked.get, None):
                questions.write(line)
                questions.flush()
                self._answers.put(answers.readline(limits.PROTOCOL_LINE + 1))
        self._answers.put(b"")


class Programs:
    """A match's programs. Each serves one chunk at a time, and stays running for the next."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit, self._closed = time_limit, False
        self._idle: list[dict[int, Program]] = []
        self._started: list[Program] = []

    @contextlib.contextmanager
    def lent(self, players: Mapping[int, str]) -> Iterator[dict[int, Program]]:
        try:
            programs = self._idle.pop()
        except IndexError:
            programs = {}
            for side, player in players.items():
                programs[side] = Program(player, self._time_limit)
                self._started.append(programs[side])
        if self._closed:  # any that started too late are left for the match's last `close`
            raise CancelledError
        yield programs
        self._idle.append(programs)

    def close(self) -> None:
        """Stop every program, even in mid-move, which ends the chunks that use them."""
        self._closed = True
        dismiss([self._started.pop() for _ in range(len(self._started))])


def dismiss(programs: Collection[Program]) -> None:
    """End the programs' input, and soon after stop whatever is left of them."""
    deadline = time.monotonic() + _GRACE_SECONDS
    try:
        for program in programs:
            program._hang_up()
        for program in programs:
            with contextlib.suppress(subprocess.TimeoutExpired):
                program._process.wait(max(0, deadline - time.monotonic()))
    finally:  # a second Ctrl-C only cuts the wait short
        for program in programs:
            program._kill()


def split_command(command: str, *, windows: bool) -> list[str]:
    """Words as a shell splits them. On Windows, backslashes and apostrophes belong to paths."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
        if not re.search(r"(^|\s)'", command):
            words.quotes = '"'
    return list(words)
