"""A question of the catalogue as a command."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import click

from cardodds.catalogue import Question, questions_of
from cardodds.cli.answers import answers, simulates
from cardodds.cli.options import Listed, option
from cardodds.cli.several import SeveralCards
from cardodds.results import Result


class Asking(SeveralCards):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        apart = (each for each in self.params if isinstance(each, Listed) and each.heading)
        for heading, options in groupby(apart, lambda each: each.heading):
            with formatter.section(heading):
                records = (click.Option.get_help_record(each, ctx) for each in options)
                formatter.write_dl([record for record in records if record], col_max=24)


def command(
    question: Question, answer: Callable[..., Result] | None = None, **settings: Any
) -> click.Command:
    """`answer` stands in for the question's own, where a terminal can do more."""

    def ask(**values: Any) -> Result:
        return answer(**values) if answer else question.answer(values)

    show = answers(simulates(ask) if question.simulation else ask)
    for parameter in reversed(question.parameters):
        show = option(parameter)(show)
    name = question.words.split()[-1]
    made: click.Command = click.command(name, **{"cls": Asking} | settings, help=question.help)(
        show
    )
    return made


def commands(game: str) -> list[click.Command]:
    return [command(question) for question in questions_of(game)]
