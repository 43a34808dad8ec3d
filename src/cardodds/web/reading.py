"""What a request brings: a posted form, or a page's fields as they were entered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request
from starlette.convertors import IntegerConvertor, register_url_convertor

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_whole
from cardodds.errors import CardOddsError, UnreadableError, one_of, quoted
from cardodds.web.asking import Query

# A page offers the games by name, so that it can't ask for one that nobody plays.
GAMES: dict[str, dict[str, Any]] = {
    "six-card": {},
    "five-card": {"variant": "five-card"},
    "three-player": {"players": 3},
    "four-player": {"players": 4},
    "lowball": {"lowball": True},
}
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")

_LONGEST_NUMBER = 16  # characters


class _Number(IntegerConvertor):
    regex = "[0-9]{1,30}"  # Python refuses to read thousands of digits


register_url_convertor("number", _Number())


@dataclass(frozen=True)
class Body:
    texts: list[tuple[str, str]]
    upload: bytes


async def _body(request: Request) -> Body:
    kind = request.headers.get("content-type", "")
    if await request.body() and not kind.startswith(_FORM_TYPES):
        raise HTTPException(415, "Send the parameters in the query, or as a form.")
    async with request.form(max_files=1) as form:
        fields = form.multi_items()
        uploads = [await value.read() for _, value in fields if not isinstance(value, str)]
    texts = [(name, value) for name, value in fields if isinstance(value, str)]
    return Body(texts, b"".join(uploads))


type Posted = Annotated[Body, Depends(_body)]


class Form(dict[str, str]):
    """A page's fields, which keep what was entered, and the refusal that belongs beside one."""

    def __init__(self, query: Query = ()) -> None:
        entered: dict[str, list[str]] = {}
        for name, text in query:
            entered.setdefault(name.replace("_", "-"), []).append(text)
        super().__init__({name: " ".join(texts) for name, texts in entered.items()})
        self.defaults: Mapping[str, str] = {}
        self.message, self.at_fault, self._placed = "", "", False

    def __missing__(self, name: str) -> str:
        return ""

    def fill(self, defaults: Mapping[str, str]) -> None:
        self.defaults = defaults
        self.update({name: text for name, text in defaults.items() if name not in self})

    def changed(self, **changes: str) -> Form:
        """A copy of its fields, with these changes."""
        return Form((self | changes).items())

    def refuse(self, error: CardOddsError, field: str | None = None) -> None:
        self.message = error.on_page
        self.at_fault = (field or error.field or "").replace("_", "-")

    def error_at(self, name: str) -> str:
        if name != self.at_fault:
            return ""
        self._placed = True
        return self.message

    @property
    def unplaced_error(self) -> str:
        """A refusal that none of the fields drawn so far has shown."""
        return "" if self._placed else self.message

    def is_on(self, name: str) -> bool:
        return self[name].lower() in ("true", "1", "yes", "on")

    def touches(self, names: Iterable[str]) -> bool:
        return any(self[name] or name == self.at_fault for name in names)

    def query(self, names: Iterable[str] | None = None, **changes: str) -> str:
        """The fields that hold something, or those of them that are named."""
        fields = {name: self[name] for name in (self if names is None else names)} | changes
        # A field that was emptied must stay in the page's own address, or its default returns.
        emptied = self.defaults if names is None else ()
        given = {name: text for name, text in fields.items() if text or name in emptied}
        return urlencode(given, safe=":*@,")


def number(form: Form, name: str, default: int = 0) -> int:
    """A field's whole number. Whatever uses it knows its real limits, and names those."""
    text = form[name].strip() or str(default)
    if not (text.replace(",", "").isdecimal() and len(text) < _LONGEST_NUMBER):
        raise UnreadableError(f"{name} must be a whole number, not {quoted(text)}.", name)
    return read_whole(name, text, 0, limits.SEED)


def game_in(form: Form) -> dict[str, Any]:
    """The options for the game that a form names."""
    return GAMES[one_of("game", form["game"] or "six-card", GAMES)]


def address(path: str, query: str) -> str:
    return f"{path}?{query}" if query else path
