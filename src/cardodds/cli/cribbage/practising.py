"""`cardodds cribbage practice`: the terminal drives drills."""

from typing import TYPE_CHECKING, Any

import click

from cardodds import coach, limits
from cardodds.cards import Card, spell
from cardodds.catalogue.cribbage import LOWBALL, PLAYERS, VARIANT
from cardodds.cli.options import option
from cardodds.errors import ImpossibleError, one_of, within
from cardodds.results import plural

if TYPE_CHECKING:
    from cardodds.cli.cribbage.seat import Seat
    from cardodds.coach import Drill, Graded, Practice

_KINDS = {
    **dict.fromkeys(("discard", "discards", "discarding"), "discard"),
    **dict.fromkeys(("peg", "pegging"), "peg"),
    **dict.fromkeys(("count", "counting"), "count"),
}
_PROMPTS = {"discard": "Throw", "peg": "Lay", "count": "Points"}
_STYLES = {"best": "green", "good": "green", "inaccuracy": "yellow"}
_HELP = "Type cards like 5 K, or a count. Also: why (the last drill's table), skip, help, quit."


@click.command()
@click.argument("kind", metavar="[discard|peg|count]", required=False)
@click.option("--drills", type=int, default=10, show_default=True, metavar="N", help="How many.")
@click.option("--mistakes", is_flag=True, help="Only your own mistakes, from drills and games.")
@click.option(
    "--score", metavar="117-118*", help="Deal from this score: yours first, a star on the dealer's."
)
@option(VARIANT)
@option(PLAYERS)
@option(LOWBALL)
@click.option("--seed", type=int, help="Deal the new drills of an earlier session.")
def practice(
    kind: str | None, drills: int, mistakes: bool, score: str | None, seed: int | None, **game: Any
) -> None:
    """Drills for discards, pegging and counting, graded at once.

    They favour deals where the choice matters, and your own mistakes come back until you have
    solved them three times. `cardodds cribbage history` shows your error rate.

    \b
    Examples:
      cardodds cribbage practice
      cardodds cribbage practice peg --drills 20
      cardodds cribbage practice --mistakes
      cardodds cribbage practice --variant five-card
    """
    from cardodds.cli.cribbage.seat import Seat

    if kind is not None:
        kind = one_of("kind", _KINDS.get(kind.lower(), kind), _PROMPTS)
    drills, club, seat = within("drills", drills, 1, limits.DRILLS), coach.Coach(), Seat()
    session = club.practice(seed, score, **game)
    grades: list[Graded] = []
    try:
        for number in range(1, drills + 1):
            try:
                drill = session.next(kind, mistakes=mistakes)
            except coach.NotFoundError as none_left:
                seat.say(str(none_left))
                break
            if number == 1:
                seat.say(_HELP, "dim")
            _pose(seat, drill, f"Drill {number} of {drills}")
            grades += _answered(seat, session, drill, grades)
    except EOFError, KeyboardInterrupt:
        seat.gap()
    if grades:
        errors = sum(graded.decision.is_error for graded in grades)
        seat.gap()
        seat.say(
            f"This time: {plural(errors, 'error')} in {plural(len(grades), 'drill')}. "
            f"Seed {session.seed}."
        )
        seat.gap()
        seat.show(club.history().report())


def _pair_from(drill: Drill) -> tuple[Card, ...]:
    position = drill.position
    return position.held if position.kind == "discard" and position.rules.thrown == 2 else ()


def _pose(seat: Seat, drill: Drill, title: str) -> None:
    position = drill.position
    seat.gap()
    title += ": a mistake of yours, again" * drill.again
    seat.console.rule(title, style="dim", characters="-─"[seat.symbols])
    seat.say(position.question)
    seat.pile(position.table, position.rules.seat_names)
    thrown = f"you threw {spell(position.thrown)}" if position.thrown else ""
    seat.cards(position.held, position.cut, thrown)


def _answered(seat: Seat, session: Practice, drill: Drill, before: list[Graded]) -> list[Graded]:
    """Its grade, or nothing if it is skipped."""

    def take(line: str) -> Graded | None:
        return None if line.lower() == "skip" else session.answer(drill.id, line)

    def why() -> None:
        if not before:
            raise ImpossibleError("Answer a drill first.")
        seat.advise(before[-1].advice)
        seat.say(drill.position.question)

    def remind() -> None:
        seat.say(_HELP, "dim")

    words = {"why": why, "help": remind, "?": remind}
    graded = seat.ask(_PROMPTS[drill.position.kind], take, words, _pair_from(drill))
    if graded is None:
        return []
    seat.say(graded.decision.verdict, f"bold {_STYLES.get(graded.decision.label, 'red')}")
    seat.say(graded.decision.reason)
    return [graded]
