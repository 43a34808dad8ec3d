import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardodds.errors import UnreadableError
from cardodds.text import decoded

DEAL = "Deal 1: 0*-0\r\nNorth: 5-5-9-K (J-Q)\r\nPlay: K 5 (15-2)\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("deals", [0, 1, 200])
@pytest.mark.parametrize("name", ["North", "José", "Zoë", "Åsa", "O\u2019Neil", "Müller"])
def test_text_comes_back_however_it_was_saved(name, deals, encoding):
    text = f"Players: {name} vs South\r\n{DEAL * deals}"
    assert decoded(text.encode(encoding)) == text


@given(st.text())
@example("粗臣哼脖")
@example("coding: cp1252")
def test_valid_utf_8_always_wins(comment):
    text = f"Players: Zoë vs South\n# {comment}\n"
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "5", "ë", "Zoë"])
def test_the_shortest_files_are_read(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_a_picture_is_refused():
    with pytest.raises(UnreadableError, match="isn't text") as refusal:
        decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "rules")
    assert refusal.value.field == "rules"
