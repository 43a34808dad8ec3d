"""No command that writes a file loses what it held."""

import os
import subprocess
import sys
import zlib

import pytest

from cardodds import cribbage
from cardodds.coach import Coach
from cardodds.files import replacing

WRITERS = {
    "cribbage games export --output": ".txt",
    "cribbage match random random --games 2 --seed 1 --record": ".txt",
    "cribbage stats --plot": ".svg",
    "acey-deucey card --save": ".html",
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs /dev, links or permissions")


@pytest.fixture
def club():
    club = Coach()
    club.import_games(cribbage.read_records("cardodds record 1\n0*-0\nNorth: 5-5-J-K (2-9)"))
    return club


@pytest.mark.parametrize(("command", "suffix"), WRITERS.items())
def test_what_a_file_held_is_kept_beside_it(cli, club, tmp_path, caplog, command, suffix):
    file = tmp_path / f"mine{suffix}"
    for words in ("precious", "more precious"):
        file.write_text(words)
        assert cli(f"{command} {file}").status == 0
    assert cli(f"{command} {file}").status == 0
    kept = {each.name: each.read_text() for each in tmp_path.glob("*.old-*")}
    assert kept == {f"mine.old-1{suffix}": "precious", f"mine.old-2{suffix}": "more precious"}
    assert f"is kept in {tmp_path / 'mine.old-2'}{suffix}" in caplog.text
    assert "precious" not in file.read_text("utf-8")


@posix
@pytest.mark.parametrize(("command", "suffix"), WRITERS.items())
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_the_database_is_refused_by_any_name(cli, club, tmp_path, command, suffix, link):
    before = club.path.read_bytes()
    link(club.path, tmp_path / f"link{suffix}")
    assert "database" in cli(f"{command} {tmp_path / 'link'}{suffix}").refusal
    assert club.path.read_bytes() == before


@pytest.mark.parametrize("ending", ["", "-journal"])
def test_the_database_and_its_journal_are_refused(cli, club, ending):
    assert "database" in cli(f"cribbage games export -o {club.path}{ending}").refusal
    assert ([*club.path.parent.iterdir()], club.games().total) == ([club.path], 1)


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr", "all.txt"])
def test_a_file_that_the_shell_appends_to_is_appended_to(club, tmp_path, name):
    file = tmp_path / "all.txt"
    file.write_text("earlier\n")
    line = [sys.executable, "-m", "cardodds", "cribbage", "games", "export", "-o", tmp_path / name]
    with file.open("a") as appended:
        subprocess.run(line, stdout=appended, stderr=appended, check=True)
    assert file.read_text() == "earlier\n" + "".join(club.export())


@pytest.mark.parametrize("suffix", [".png", ".svg", ".html"])
def test_a_chart_replaces_an_earlier_chart(cli, tmp_path, suffix):
    file, drawn = tmp_path / f"chart{suffix}", set()
    for chart in ("heat-map", "histogram"):
        assert cli(f"cribbage crib-table --chart {chart} --plot {file}").status == 0
        drawn.add(file.read_bytes())
    assert (len(drawn), [*tmp_path.iterdir()]) == (2, [file])
    rest = file.read_bytes()[8:] if suffix == ".png" else b""
    while rest:  # every chunk has its length and its checksum
        end = 8 + int.from_bytes(rest[:4])
        assert zlib.crc32(rest[4:end]) == int.from_bytes(rest[end : end + 4])
        rest = rest[end + 4 :]


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("precious")
    with pytest.raises(ZeroDivisionError), replacing(file) as opened:
        opened.writelines(str(1 / number) for number in (1, 0))
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(file, "precious")]


@posix
def test_a_read_only_file_is_refused(cli, club, tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("precious")
    file.chmod(0o400)
    if os.access(file, os.W_OK):
        pytest.skip("root may write anything")
    assert "read-only" in cli(f"cribbage games export -o {file}").refusal
