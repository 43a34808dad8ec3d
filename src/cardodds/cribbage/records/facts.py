"""What each line of a record says, before it is known which game and deal it belongs to."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from cardodds.cribbage.play.rules import SEATS
from cardodds.cribbage.records import notation, phrases
from cardodds.cribbage.records.lines import Line
from cardodds.cribbage.records.model import VERSION, at_line
from cardodds.errors import UnreadableError

_VERSION = re.compile(
    r"cardodds[ -](?:cribbage )?record[ :,]*(?:v|version )?(\d{1,9})(?:\.0)?", re.IGNORECASE
)
_KEYS = {
    **dict.fromkeys((*notation.TAGS, "aim", "advice"), "tag"),
    **dict.fromkeys(("players", "names"), "players"),
    **dict.fromkeys(("note", "notes", "comment"), "comment"),
    "title": "title",
    "corrected": "correction",
}
_RULE = r"[-=_*~+.\u2500-\u257f ]"
# Rules, bullets and bold type. A star that touches a name or a score marks the dealer.
_ORNAMENT = re.compile(
    rf"^{_RULE}+$|^(?:[-*+>] |[\u00b7\u2022\u2023\u25aa\u25cf\u25e6] ?|-(?=[^\W\d]))+|\*\*+"
    r"|^[-=_~\u2500-\u257f]{2,}|[-=_~\u2500-\u257f]{2,}$"
)
_BETWEEN = re.compile(r"(?:[,;:.|/()\[\]!+ ]|(?<! )-|-(?!\d)|and )*")
_WORDS = re.compile(r".+?(?:[,;:|()]|[-.] | (?=[-\d]*\*)|$)")
_LABEL = re.compile(r"(\*? ?)(.*?) ?(\*|\(dealer\)|\(pone\))?", re.IGNORECASE)
_NOT_A_NAME = re.compile(rf"\b{phrases.NOT_IN_A_NAME}", re.IGNORECASE)


class Fact(NamedTuple):
    """`who` is a player as written, or a tag's key. In a score, `other` has the second number."""

    line: Line
    kind: str
    value: str = ""
    who: str = ""
    other: str = ""


def read_facts(lines: Iterator[Line]) -> Iterator[Fact]:
    names: set[str] = set()  # of the players so far, so that a slip in their cards is called one
    held: list[Fact] = []  # a line's facts wait, in case it is a play that goes on
    for line in lines:
        with at_line(line.number):
            facts = _facts_in(line, names) if line.text else []
            if facts and facts[0].kind == "players":
                names = {name.casefold() for name in notation.read_players(facts[0].value)}
        names.update(fact.who.casefold() for fact in facts if fact.kind in ("keep", "dealer"))
        names.discard("")
        more = _plain(line.text) if held and held[0].kind == "play" else ""
        if phrases.fits(phrases.MORE_PLAY, more):
            held[0] = held[0]._replace(value=f"{held[0].value} {more}")
        elif facts:
            yield from held + facts[:-1]
            held = facts[-1:]
        if line.comment:
            held.append(Fact(line, "comment", line.comment))
    yield from held


def _facts_in(line: Line, names: set[str]) -> list[Fact]:
    key, value = line.parts
    # A name or a stored tag may be anything at all, so nothing is tidied until they are ruled out.
    if line.stored and key.lower() not in {*notation.RESERVED, *SEATS}:
        return [Fact(line, "tag", value, key)]
    label = _LABEL.fullmatch(key)
    assert label
    if label[2].casefold() in names and phrases.fits(phrases.ONLY_CARDS, value):
        mark = label[1].strip() or label[3]
        return [Fact(line, "keep", _plain(value), label[2]), *_seated(line, label[2], mark)]
    if key.lower() in SEATS and value.casefold() in names:
        return [Fact(line, key.lower(), "", value)]
    if key.lower() not in _KEYS:
        key, value = line._replace(text=_ORNAMENT.sub("", line.text).strip()).parts
    if kind := _KEYS.get(key.lower()):
        return [Fact(line, kind, value, key)]
    text = _plain(line.text)
    if version := _VERSION.fullmatch(text):
        _check_version(int(version[1]))
        return [Fact(line, "version")]
    facts, words = _phrases_in(line, text, names)
    if not words:
        return facts
    kinds = {fact.kind for fact in facts}
    if "deal" in kinds:
        return [*facts, Fact(line, "score", words)]  # which is refused
    # Among other words a phrase may mean something else, as in "League match, 2-1".
    if kinds <= {"game", "target", "variant", "dealer"} or (
        " v" in words.lower() and "round" not in kinds
    ):
        facts.insert(1 if "game" in kinds else 0, Fact(line, "words", words))
        return facts
    return [Fact(line, "words", text)]


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", notation.plain_dashes(text))
    return re.sub("[\u2018\u2019\u02bc]", "'", _ORNAMENT.sub("", text)).strip()


def _phrases_in(line: Line, text: str, names: set[str]) -> tuple[list[Fact], str]:
    """The facts that a line's phrases give, and the words that are in none of them."""
    facts: list[Fact] = []
    words, place = "", 0
    while True:
        gap = _BETWEEN.match(text, place)
        assert gap
        if (place := gap.end()) == len(text):
            return facts, words.rstrip(" ,;:-(").lstrip()
        for kind, found in phrases.phrases_at(text, place):
            if said := _said(line, kind, found, names):
                facts, place = facts + said, found.end()
                break
        else:
            some = _WORDS.match(text, place)
            assert some
            words, place = words + " " * gap[0].startswith(" ") + some[0], some.end()


def _said(line: Line, kind: str, found: re.Match[str], names: set[str]) -> list[Fact]:
    part = found.groupdict("")
    who, other = part.get("who", ""), part.get("other", "")
    value = part.get("value", "").strip(" .")
    if kind == "label":
        named = who.casefold() in names or who.lower() in SEATS
        if not named and (_NOT_A_NAME.search(who) or not phrases.fits(phrases.LIKE_CARDS, value)):
            return []
        kind = "keep"
    if kind in ("keep", "throw", "cut", "crib") and value.count(")") > value.count("("):
        value = value.removesuffix(")")  # the phrase itself was in brackets
    if part.get("theirs"):
        value = f"{value}-{part['theirs']}"
    if kind == "score" and part["final"]:
        kind = "result"
    return [
        Fact(line, kind, value, who, other),
        *_seated(line, who, part.get("star") or part.get("mark")),
        *_seated(line, other, part.get("other_mark")),
    ]


def _seated(line: Line, name: str, mark: str | None) -> list[Fact]:
    seat = "pone" if mark and "pone" in mark.lower() else "dealer"
    return [Fact(line, seat, mark, name)] if mark else []


def _check_version(version: int) -> None:
    if not 1 <= version <= VERSION:
        raise UnreadableError(
            f"This record is of version {version}, and this release reads up to {VERSION}."
            + " Update cardodds to read it." * (version > VERSION)
        )
