"""A question: its words, help, parameters and limits, and the function that answers it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from cardodds.catalogue.parameters import Parameter
from cardodds.results import Result

type Values = Mapping[str, Any]  # by keyword


@dataclass(frozen=True)
class Simulation:
    """The long work that a question can do. Its function then takes `RunOptions` too."""

    size: str  # the parameter that says how much work it is
    most: int  # that a request may ask for
    example: str  # a query
    # Refuses what the function would, given the same but for `RunOptions`, and simulates nothing.
    check: Callable[..., object] = lambda **_: None


@dataclass(frozen=True, eq=False)
class Question:
    words: str  # of its command, after `cardodds`
    function: Callable[..., Result]  # whose docstring is the help
    parameters: tuple[Parameter, ...]
    _: KW_ONLY
    example: str = ""  # a query
    simulation: Simulation | None = None
    remembered: bool = False  # it has few answers, and each is worth working out once
    # For an answer that may be huge, and so is streamed: refuses one too large for a request.
    check_size: Callable[[Any], None] | None = None

    @property
    def path(self) -> str:
        return "/" + self.words.replace(" ", "/")

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def summary(self) -> str:
        return " ".join(self.help.split("\n\n")[0].split())

    @property
    def quick(self) -> bool:
        """Whether it has an answer without simulating."""
        size = self.simulation and self.simulation.size
        return all(each.default is None for each in self.parameters if each.name == size)

    def answer(self, values: Values) -> Result:
        return self.function(**self._given(values))

    def check(self, values: Values) -> None:
        """Refuse a simulation's bad input, without running it."""
        if self.simulation:
            self.simulation.check(**self._given(values))

    def _given(self, values: Values) -> Values:
        """An option that wasn't given is left to the library's own default."""
        arguments = {each.keyword for each in self.parameters if each.argument}
        return {
            name: value
            for name, value in values.items()
            if name in arguments or value not in (None, ())
        }


def question(
    words: str, *parameters: Parameter, **more: Any
) -> Callable[[Callable[..., Result]], Question]:
    """Put a function in the catalogue. `more` holds the other fields of `Question`."""
    return lambda function: Question(words, function, parameters, **more)
