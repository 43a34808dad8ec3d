"""A parameter of the catalogue as an option or an argument."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cardodds.catalogue import Parameter


class Listed(click.Option):
    """An option that help may list apart, under its `heading`."""

    def __init__(self, *names: Any, heading: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.heading = heading

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return None if self.heading else super().get_help_record(ctx)


def option[Function: Callable[..., Any]](parameter: Parameter) -> Callable[[Function], Function]:
    settings: dict[str, Any] = {"metavar": parameter.metavar, "required": parameter.required}
    if parameter.argument:
        return click.argument(parameter.keyword, nargs=-1 if parameter.several else 1, **settings)
    if parameter.is_flag:
        settings |= {"is_flag": True, "default": parameter.default}
    else:
        settings |= {"type": _type(parameter), "multiple": parameter.several}
        if parameter.default is not None:
            settings["default"] = parameter.default
    return click.option(
        *(f"--{name}" for name in (parameter.name, parameter.alias) if name),
        cls=Listed,
        heading=parameter.heading,
        help=parameter.full_help,
        **settings,
    )


def _type(parameter: Parameter) -> Any:
    if parameter.choices:
        return click.Choice(parameter.choices, case_sensitive=False)
    return click.Path(dir_okay=False, path_type=Path) if parameter.kind is Path else parameter.kind
