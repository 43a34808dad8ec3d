"""What a question takes: an option or an argument of its command, and a field of its page."""

from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NoReturn

from cardodds.errors import UnreadableError, named, one_of

_YES, _NO = ("1", "on", "t", "true", "y", "yes"), ("", "0", "f", "false", "n", "no", "off")


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str  # as an option spells it
    metavar: str | None = None  # one that starts with CARD takes several words without quotes
    help: str = ""
    _: KW_ONLY
    kind: type = str  # str, int or bool; and if it is local, float or Path
    choices: tuple[str, ...] = ()  # in any letter case
    default: Any = None
    usual: object = None  # what help gives as the default
    required: bool = False
    argument: bool = False  # the command takes it by its place
    several: bool = False  # it may be given again, and its value is a tuple
    alias: str = ""  # another name for its option
    parts: tuple[str, ...] = ()  # names by which a request may give it a part at a time
    heading: str = ""  # under which help lists it, apart from the other options
    local: bool = False  # no request may give it, since it reaches files, programs or machines
    offered: Callable[[], Collection[str]] | None = None  # all that a request may give

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_flag(self) -> bool:
        return self.kind is bool

    @property
    def full_help(self) -> str:
        return self.help + (f"  [default: {self.usual}]" if self.usual else "")

    def read(self, texts: list[str]) -> Any:
        """Its value from a request, which is refused in the words that the command would use."""
        if not texts and self.required:
            kind = "argument" if self.argument else "option"
            raise UnreadableError(t"Missing {kind} '{self._mention}'.", self.keyword)
        values = tuple(map(self._value, texts))
        return values if self.several else values[-1] if values else self.default

    def _value(self, text: str) -> Any:
        if self.is_flag:
            if (word := text.strip().lower()) not in _YES + _NO:
                known = ", ".join(sorted(_YES + _NO))
                self._refuse(text, f"a valid boolean. Recognized values: {known}")
            return word in _YES
        if self.offered:
            return one_of(self.keyword, text.lower(), self.offered())
        if self.choices:
            if text.casefold() not in self.choices:
                self._refuse(text, f"one of {', '.join(map(repr, self.choices))}.")
            return text.casefold()
        try:
            return self.kind(text)
        except ValueError:
            self._refuse(text, "a valid integer.")

    def _refuse(self, text: str, wanted: str) -> NoReturn:
        raise UnreadableError(
            t"Invalid value for '{self._mention}': {repr(text)} is not {wanted}", self.keyword
        ) from None

    @property
    def _mention(self) -> str:
        if not self.argument:
            return named(self.keyword)
        return self.metavar or self.name.upper() + "..." * self.several


def flag(name: str, help: str, default: bool | None = False, **more: Any) -> Parameter:
    return Parameter(name, None, help, kind=bool, default=default, **more)


def argument(name: str, metavar: str | None = None, **more: Any) -> Parameter:
    """Unless `more` says otherwise, it is one word or more."""
    return replace(Parameter(name, metavar, argument=True, required=True, several=True), **more)


def with_default(name: str, metavar: str | None, help: str, default: Any, **more: Any) -> Parameter:
    """One whose default its help shows."""
    return Parameter(name, metavar, help, default=default, usual=default, **more)


SEED = Parameter("seed", None, "Repeat an earlier run exactly.", kind=int)
JOBS = Parameter("jobs", "N", "Cores to use.", usual="all", kind=int, local=True)
SCHEDULER = Parameter("scheduler", "ADDRESS", "Run on this Dask cluster.", local=True)
