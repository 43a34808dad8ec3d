"""A question of the catalogue as a request puts it, with only the parameters that aren't local."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from cardodds import catalogue
from cardodds.catalogue import Parameter, Question, Simulation
from cardodds.catalogue.parameters import SEED
from cardodds.errors import AmbiguousError, UnreadableError, quoted
from cardodds.results import Result

type Query = Iterable[tuple[str, str]]

# What other sites and mailers add to a link that is shared.
_TRACKING = re.compile(r"(utm|mc)-\w+|\w+clid|igshi?d?|[gw]braid|-ga|-gl")


@dataclass(frozen=True, eq=False)
class Offer:
    """A question that is answered at once."""

    question: Question

    @property
    def path(self) -> str:
        return self.question.path

    @property
    def example(self) -> str:
        return self.question.example

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return {each.name: each for each in self._listed() if not each.local}

    @cached_property
    def parts(self) -> dict[str, str]:
        """The parameter that each part belongs to, in the parts' order."""
        return {part: name for name, each in self.parameters.items() for part in each.parts}

    def answer(self, query: Query) -> Result:
        if self.question.remembered:
            return _remembered(self, tuple(query))
        return self.question.answer(self.read(query))

    def read(self, query: Query) -> dict[str, Any]:
        """The values that the command would have from its command line."""
        texts: dict[str, list[str]] = defaultdict(list)
        pairs = [(spelled.replace("_", "-"), text) for spelled, text in query]
        pairs = [(name, text) for name, text in pairs if not _TRACKING.fullmatch(name)]
        order = {name: place for place, name in enumerate(self.parts)}
        seen: set[str] = set()
        for name, text in sorted(pairs, key=lambda pair: order.get(pair[0], -1)):
            parameter = self.parameters.get(self.parts.get(name, name))
            if parameter is None:
                raise UnreadableError(self._no_such(name))
            if name in seen and (parameter.argument or not parameter.several):
                raise AmbiguousError(f"{name} is given twice.", parameter.keyword)
            seen.add(name)
            if parameter.is_flag:
                texts[parameter.name].append(text.strip() or "true")
            elif text.strip():  # a form sends its empty fields too
                texts[parameter.name].append(text)
        return {each.keyword: each.read(texts[name]) for name, each in self.parameters.items()}

    def _listed(self) -> Iterable[Parameter]:
        return (each for each in self.question.parameters if each.name != self._size)

    @property
    def _size(self) -> str | None:
        return self.question.simulation.size if self.question.simulation else None

    def _no_such(self, name: str) -> str:
        if name == self._size:
            return f"Simulations start by POST to /api/simulations{self.path}."
        listed = (
            f"There are: {', '.join(self.parameters)}." if self.parameters else "It takes none."
        )
        return f"No parameter is called {quoted(name)}. {listed}"


@dataclass(frozen=True, eq=False)
class SimulationOffer(Offer):
    """A question that waits its turn in the queue."""

    simulation: Simulation

    @property
    def example(self) -> str:
        return self.simulation.example

    def _listed(self) -> Iterable[Parameter]:
        """How many comes first where it is all that makes this a simulation."""
        first = self._size if self.question.quick else None
        listed = (*self.question.parameters, SEED)
        return sorted(listed, key=lambda each: (each.name != first, each.heading))


@lru_cache(maxsize=32)
def _remembered(offer: Offer, query: Query) -> Result:
    return offer.question.answer(offer.read(query))


QUICK = {path: Offer(each) for path, each in catalogue.questions().items() if each.quick}
SIMULATIONS = {
    path: SimulationOffer(each, each.simulation)
    for path, each in catalogue.questions().items()
    if each.simulation
}
