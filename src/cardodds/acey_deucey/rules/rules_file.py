"""A file of house rules: one to a line, in TOML or as people jot them."""

import re
from collections.abc import Collection

from cardodds.errors import UnreadableError, quoted

_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"
_QUOTES += "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"


def spelt(name: str) -> str:
    """A rule's name as Python spells it.

    >>> spelt("Max bet"), spelt("re-ante")
    ('max_bet', 'reante')
    """
    return re.sub(r"[\s-]+", "_", name.strip().lower()).replace("re_ante", "reante")


def read_line(line: str, names: Collection[str]) -> tuple[str, str] | None:
    """A rule's name and its value as text, or None for a blank line or a comment."""
    words = line.partition("#")[0].strip().rstrip(",;.").lstrip("-*\N{BULLET} \t")
    if not words.strip("=_"):
        return None
    if parts := re.fullmatch(r"([^=:]*)[=:](.*)", words):
        written, value = parts.groups()
    else:
        written, value = _name_first(words, names)
    name, value = spelt(written.strip().strip(_QUOTES)), value.strip()
    if name in names and value:
        return name, _plain(value)
    if name in names:
        raise UnreadableError(f"{quoted(words)} has no value.", "rules")
    from difflib import get_close_matches

    if value and (meant := get_close_matches(name, names, 1, 0.7)):
        right = f"{meant[0].replace('_', '-')} = {value}"
        raise UnreadableError(
            f"No house rule is called {quoted(written.strip())}. Did you mean {quoted(right)}?",
            "rules",
        )
    raise UnreadableError(
        f"{quoted(words)} is not a house rule. If it is a title or a note, write "
        f"{quoted('# ' + words)}. The rules are: {', '.join(names).replace('_', '-')}.",
        "rules",
    )


def _name_first(words: str, names: Collection[str]) -> tuple[str, str]:
    """With no equals sign, the name is two words if that makes one, and otherwise one."""
    parts = words.split()
    length = 2 if spelt(" ".join(parts[:2])) in names else 1
    return " ".join(parts[:length]), " ".join(parts[length:])


def _plain(value: str) -> str:
    import tomllib

    try:
        return str(tomllib.loads(f"value = {value}", parse_float=str)["value"])
    except ValueError, RecursionError:
        return value.strip(_QUOTES)
