"""Loading the cribbage engine behind the first page. On a new machine that means compiling it."""

import threading
from functools import cached_property

from fastapi import Request

from cardodds import coach, cribbage, tricks
from cardodds.web.guard import require_owner

_PATIENCE = 3.0  # seconds: long enough to load what is already compiled
EXAMPLE_RECORD = """\
cardodds record 1
Players: You vs North
97*-102
You: 2-5-J-K (8-9)
North: 3-4-6-Q (?-?)
Cut: 5
Play: 4 J 6 K Q 5 3 2"""


class WarmingUpError(Exception):
    """A page needs the engine, which isn't ready."""


class Engine:
    def __init__(self) -> None:
        self.ready = threading.Event()
        self.ready.set()

    @cached_property
    def coach(self) -> coach.Coach:
        return coach.Coach()

    def warm(self) -> None:
        """Load it ahead of need, on a thread that doesn't keep the server from stopping."""
        self.ready.clear()
        threading.Thread(target=self._load, name="engine", daemon=True).start()

    def require(self) -> None:
        if not self.ready.wait(_PATIENCE):
            raise WarmingUpError

    def _load(self) -> None:
        from cardodds.cribbage.reviewing.games import review_game

        try:
            six = cribbage.discard("AS 4D 6C 7H 8S KD", score="0*-0")
            six.report()
            cribbage.peg("5 6 9 K", score="0*-0", played="10").report()
            cribbage.discard(six.cards, score="115-115*").report()
            review_game(cribbage.read_records(EXAMPLE_RECORD)[0])
            cribbage.bot("expert").answer(cribbage.Question.at_throw(1, six.cards, (0, 0)))
        finally:
            self.ready.set()
        cribbage.peg("5 6 9 K", seat=1, players=3)
        cribbage.peg("5 6 9", pone=True, variant="five-card")
        tricks.bid("AS", game="oh-hell", seat=1, turned="2H", seconds=0.001)


def coach_of(request: Request) -> coach.Coach:
    """The only way to the stored games, so that no page can forget to ask for the token."""
    require_owner(request)
    engine: Engine = request.app.state.engine
    if request.method == "GET":  # a POST waits instead, so that what it brings isn't lost
        engine.require()
    return engine.coach
