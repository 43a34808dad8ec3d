"""A command as a request may run it, with its own options as the parameters.

Click supplies each option's type, default, help and refusals. Only the options that are named are
offered, so one that a command gains later, such as a file to write, stays out of reach.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import click

from cardodds.acey_deucey import RULES
from cardodds.errors import AmbiguousError, UnreadableError, quoted
from cardodds.results import Result

type Query = Iterable[tuple[str, str]]

RULE_NAMES = tuple(rule.name.replace("_", "-") for rule in RULES)
_DISPLAY = {"as_json", "as_csv", "plot", "chart"}


@dataclass(frozen=True, eq=False)
class Command:
    root: click.Command  # `cardodds` itself
    path: str  # its words
    offered: str  # the names of its parameters
    example: str = ""  # a query
    # Names by which an argument may also be given, a part at a time.
    parts: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)  # in place of the command's own
    remembered: bool = False  # it has few questions, and is worth answering once

    @cached_property
    def source(self) -> click.Command:
        found = self.root
        for word in self.path.split("/")[1:]:
            if isinstance(found, click.Group):
                found = found.get_command(click.Context(found), word) or found
            else:  # as in `best-card table`, where the command hands over to another
                found = found.make_context(found.name, [word]).command
        return found

    @cached_property
    def parameters(self) -> dict[str, click.Parameter]:
        known = {str(param.name).replace("_", "-"): param for param in self.source.params}
        return {name: known[name] for name in self.offered.split()}

    @property
    def summary(self) -> str:
        return " ".join(inspect.cleandoc(self.source.help or "").split("\n\n")[0].split())

    def answer(self, query: Query) -> Result:
        return _remembered(self, tuple(query)) if self.remembered else self.run(self.read(query))

    def read(self, query: Query) -> dict[str, Any]:
        """The keywords that the command would have from its command line."""
        given = {**self.defaults, **self._texts(query)}
        # As defaults, the values never pass through a parser that could take one for an option.
        plain = click.Command(self.path, params=self.source.params, add_help_option=False)
        try:
            context = plain.make_context(self.path, [], default_map=given)
        except click.BadParameter as error:
            name = error.param.name if error.param else None
            raise UnreadableError(error.format_message(), name) from None
        return {name: context.params[name] for name in context.params.keys() - _DISPLAY}

    def run(self, options: Mapping[str, Any]) -> Result:
        """The command's own function, without the decorators that print its result."""
        function: Callable[..., Result] = inspect.unwrap(self.source.callback)  # type: ignore[arg-type]
        return function(**options)

    def _texts(self, query: Query) -> dict[str, Any]:
        texts: dict[str, Any] = {}
        seen: set[str] = set()
        pairs = [(spelled.replace("_", "-"), text) for spelled, text in query]
        order = {name: place for place, name in enumerate(self.parts)}
        for name, text in sorted(pairs, key=lambda pair: order.get(pair[0], -1)):
            param = self.parameters.get(self.parts.get(name, name))
            if param is None:
                raise UnreadableError(self._no_such(name))
            if name in seen and not param.multiple:
                raise AmbiguousError(f"{name} is given twice.", param.name)
            seen.add(name)
            if isinstance(param, click.Option) and param.is_flag:
                texts[str(param.name)] = text.strip() or "true"
            elif not text.strip():
                continue  # a form sends its empty fields too
            elif param.multiple or param.nargs < 0:
                texts.setdefault(str(param.name), []).append(text)
            else:
                texts[str(param.name)] = text
        return texts

    def _no_such(self, name: str) -> str:
        if name == "simulate" and any(param.name == name for param in self.source.params):
            return f"Simulations start by POST to /api/simulations{self.path}."
        listed = (
            f"There are: {', '.join(self.parameters)}." if self.parameters else "It takes none."
        )
        return f"No parameter is called {quoted(name)}. {listed}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Simulation(Command):
    size: str  # the parameter that says how much work it is
    most: int
    players: tuple[str, ...] = ()  # the parameters that name a cribbage player


@lru_cache(maxsize=32)
def _remembered(command: Command, query: Query) -> Result:
    return command.run(command.read(query))


def in_page_words(message: str) -> str:
    """A command's message for a page, which has fields rather than options, and prints no CSV.

    >>> in_page_words("A count needs --cards-left: how many are undealt?")
    'A count needs cards left: how many are undealt?'
    """
    message = re.sub(r"--csv [^.]*\. ?", "", message)
    return re.sub(r"(?<![\w-])--([a-z-]+)", lambda option: option[1].replace("-", " "), message)
