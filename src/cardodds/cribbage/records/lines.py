"""A file's lines, cleared of whatever changes nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardodds import limits
from cardodds.cribbage.records.model import VERSION_LINE, at_line
from cardodds.cribbage.records.notation import COMMENT, plain_text
from cardodds.errors import LimitError
from cardodds.text import decoded

# The top of a version 1 game just as cardodds writes it, with its title and tags.
_OUR_HEADING = re.compile(
    rf"^{VERSION_LINE.format(1)}\n((?:(?!Players: ).+:.*\n)+)"
    r"Players: .+ vs .+\n(?:(?:Target:|#) .*\n)*"
    r"\nDeal \d+.*\n(?:.+: \S+-\S.*(?:\n|\Z)){2}",
    re.MULTILINE,
)


class Line(NamedTuple):
    number: int
    text: str
    comment: str = ""
    stored: bool = False  # in a heading that cardodds wrote, where any tag is only a tag

    @property
    def parts(self) -> tuple[str, str]:
        """What comes before the colon, and what after."""
        key, colon, value = self.text.partition(":")
        return (key.strip(), value.strip()) if colon else ("", self.text)


def lines_of(text: str | bytes) -> Iterator[Line]:
    """Those that hold anything."""
    if len(text) > limits.RECORD_BYTES:
        raise LimitError(f"A file of records may take {limits.RECORD_BYTES:,} bytes.", "file")
    text = re.sub(r"\r\n?", "\n", decoded(text).replace("\ufeff", ""))
    lines = text.split("\n", limits.RECORD_LINES)
    if len(lines) > limits.RECORD_LINES:
        raise LimitError(f"A file of records may have {limits.RECORD_LINES:,} lines.", "file")
    stored = {line for heading in _OUR_HEADING.findall(text) for line in heading.split("\n")}
    for number, line in enumerate(lines, 1):
        if len(line) > limits.RECORD_LINE:
            with at_line(number):
                raise LimitError(f"A line may take at most {limits.RECORD_LINE:,} characters.")
        words, *comment = COMMENT.split(plain_text(line), 1)
        if (words := words.strip(" ,;")) or comment:
            yield Line(number, words, "".join(comment).strip(), line in stored)
