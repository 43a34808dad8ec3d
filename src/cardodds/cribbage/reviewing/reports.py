"""Reviews in words and tables."""

from collections.abc import Iterator, Sequence

from cardodds.cards import spell
from cardodds.cribbage.play.seat_view import COUNT, DISCARD
from cardodds.cribbage.records.model import from_the
from cardodds.cribbage.records.replay import Replayed
from cardodds.cribbage.records.writing import write_score
from cardodds.cribbage.reviewing.findings import Findings, Side
from cardodds.cribbage.reviewing.grading import LABELS, Decision, write_choice
from cardodds.cribbage.reviewing.splitting import Split
from cardodds.probability import Estimate
from cardodds.results import Block, Report, Table, percent, plural, points, signed

_LISTED = 20  # games
_NOTES = 10
_NOTABLE = 0.01  # an unattributed share worth a place in the headline


def game_summary(game: Findings, player: int | None) -> Report:
    split = [_split(game, game.split)] if game.split else []
    blocks: list[Block] = [*_heading(game), *split, _sides(game.sides), *_notes(game)]
    if player is not None:
        errors = [decision for decision in game.by(player) if decision.is_error]
        blocks += [
            f"Deal {error.deal}, {_situation(error)}. {error.verdict} {error.reason}"
            for error in errors
        ]
    return Report(_headline(game, player), blocks)


def game_report(game: Findings) -> Report:
    summary = game_summary(game, None)
    deals = (block for deal in game.record.replayed for block in _deal(game, deal))
    return Report(summary.headline, [*summary.blocks, *deals])


def file_report(games: Sequence[Findings], sides: Sequence[Side], luck: Estimate | None) -> Report:
    errors, decisions = sum(side.errors for side in sides), sum(side.decisions for side in sides)
    notes = [
        f"Game {number}, {note[0].lower()}{note[1:]}"
        for number, game in enumerate(games, 1)
        for note in _notes(game)
    ]
    more = [f"{plural(len(notes) - _NOTES, 'more note')} in --json."] * (len(notes) > _NOTES)
    return Report(
        f"{plural(len(games), 'game')} hold {plural(errors, 'error')} in "
        f"{plural(decisions, 'decision')}.",
        [
            _sides(sides),
            *(_lucks(games, luck) if luck else [_results(games)]),
            *notes[:_NOTES],
            *more,
            "For one game's decisions, add --game N; for all of them, --csv or --json.",
        ],
    )


def _result_rows(games: Sequence[Findings]) -> list[tuple[str, ...]]:
    return [
        (str(number), " vs ".join(game.side_names), write_score(game.score))
        for number, game in enumerate(games[:_LISTED], 1)
    ]


def _results(games: Sequence[Findings]) -> Table:
    title = f"The first {_LISTED} games" if len(games) > _LISTED else ""
    return Table(("Game", "Players", "Score"), _result_rows(games), title, labels=2)


def _lucks(games: Sequence[Findings], luck: Estimate) -> list[Block]:
    def parts(game: Findings) -> list[str]:
        if not (split := game.split):
            return [""] * 4
        return [_share(game, part) for part in (split.luck, *split.skill, split.unattributed)]

    rows = [(*row, *parts(game)) for row, game in zip(_result_rows(games), games, strict=False)]
    headings = ("Game", "Players", "Score", "Luck", "Skill 1", "Skill 2", "Unattributed")
    title = "What moved the first player's result" + (
        f", in the first {_LISTED} games" if len(games) > _LISTED else ""
    )
    margin = _share(games[0], luck.margin).lstrip("+")
    return [
        Table(headings, rows, title, labels=2),
        f"The first player's luck averages {_share(games[0], luck.value)} ± {margin} a game.",
    ]


def _headline(game: Findings, player: int | None) -> str:
    # One player's chance to win is what the other's leaves, which isn't so of match points.
    side = int(player == 1 and game.aim == "win")
    name, split, sign = game.players[side], game.split, 1 - 2 * side
    if game.winner is None:
        result = f"{' against '.join(game.side_names)}, last known at {write_score(game.score)}"
    else:
        score = write_score(from_the(game.score, game.winner))
        result = f"{game.side_names[game.winner]} won {score}"
    if not split:
        lost = ", ".join(f"{side.name} {points(side.cost, 1)}" for side in game.sides)
        return f"{result}, in {game.game} cribbage. Points lost to errors: {lost}."
    name = name.lower() if name.lower() in ("you", "me") else name
    hidden = abs(split.unattributed) > max(abs(split.luck), _NOTABLE)
    return (
        f"{result}. For {name}, luck was worth {_share(game, sign * split.luck)} "
        f"and the difference in skill {_share(game, sign * sum(split.skill))}."
    ) + hidden * f" Gaps in the record hide {_share(game, sign * split.unattributed)}."


def _heading(game: Findings) -> list[str]:
    parts = [game.title, *(f"{key}: {value}" for key, value in game.record.tags)]
    return ["; ".join(filter(None, parts))] if any(parts) else []


def _share(game: Findings, part: float) -> str:
    return format(part, "+z.1%") if game.aim == "win" else signed(part)


def _split(game: Findings, split: Split) -> Table:
    first, second = game.players
    whole = percent if game.aim == "win" else signed
    parts = (
        ("Luck of the deal", split.deal),
        ("Luck of the cut", split.cut),
        (f"Skill: errors by {first}", split.first_skill),
        (f"Skill: errors by {second}", split.second_skill),
        ("Unattributed", split.unattributed),
    )
    rows = [
        ("At the start", whole(split.start)),
        *((name, _share(game, part)) for name, part in parts),
        ("At the end" if game.winner is not None else "Where the record stops", whole(split.end)),
    ]
    aim = "Chance to win" if game.aim == "win" else "Match points"
    return Table((aim, first), rows, best=(len(rows) - 1,))


def _sides(sides: Sequence[Side]) -> Table:
    rows = [
        (side.name, *(f"{count:,}" for count in side.labels.values()), points(side.cost, 1))
        for side in sides[: 2 * _LISTED]
    ]
    return Table(("Player", *map(str.capitalize, LABELS), "Points lost"), rows)


def _notes(game: Findings) -> list[str]:
    return [
        f"Deal {note.deal}{f' (line {note.line})' if note.line else ''}: {note.text}"
        for note in game.notes
    ]


def _deal(game: Findings, deal: Replayed) -> Iterator[Block]:
    number, dealer, cut = deal.deal.number, deal.deal.dealer, deal.deal.cut
    score = write_score(deal.start, dealer % deal.rules.sides)
    title = f"Deal {number}, {score}{f', cut {cut.face}' if cut else ''}"
    decisions = [decision for decision in game.decisions if decision.deal == number]
    if not decisions:
        yield f"{title}: no decision can be judged from the cards given."
        return
    rows = [
        (
            *(game.players[each.player or 0], _situation(each)),
            *(write_choice(each.played), write_choice(each.best), each.label),
            *[_loss(each)] * deal.rules.has_chances,
            points(each.cost),
        )
        for each in decisions
    ]
    errors = [place for place, decision in enumerate(decisions) if decision.is_error]
    headings = (
        "Player",
        "Choice",
        "Played",
        "Best",
        "Label",
        *["Loss"] * deal.rules.has_chances,
        "Points",
    )
    yield Table(headings, rows, title, labels=5, best=errors)
    for each in decisions:
        if each.label != "best":
            who = game.players[each.player or 0]
            yield f"{who}, {write_choice(each.played)} ({each.label}): {each.reason}"


def _loss(decision: Decision) -> str:
    if decision.match_points is not None:
        return points(decision.match_points)
    return "" if decision.loss is None else percent(decision.loss)


def _situation(decision: Decision) -> str:
    position = decision.position
    if position.kind == COUNT:
        return f"count {spell(position.hand)}"
    if position.kind == DISCARD:
        return spell(position.hand)
    return f"{spell(position.held)} {f'on {position.count}' if position.count else 'to lead'}"
