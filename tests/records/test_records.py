import io
import tracemalloc
from pathlib import Path

import pytest

from firmware_host.games import MalformedError, RuleError, Stop
from firmware_host.records import Notes, read_record, read_text
from tests.support.games import history

PLAIN = """\
game cocawount
players 3
names Zoë, Mary-Ann Lee, Cy
first 2
setup 0 6 13 turn 1
roll 6
move 1 +6
roll 4
move 2 -4
stop
"""


def read(data):
    return read_record(read_text(io.BytesIO(data)))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_record_reads_however_it_was_saved(encoding, ending):
    assert read(PLAIN.replace("\n", ending).encode(encoding)).text() == PLAIN


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("game cocawount", "# Sunday\n\n  GAME:\tCocawount  # the race"),
        ("players 3", "Players : 3"),
        ("first 2", "first mary-ann lee"),
        ("Zoë, Mary-Ann Lee, Cy", "Zoe\u0308 ,Mary-Ann   Lee,Cy,"),
        ("setup 0 6 13 turn 1", "Setup: 0, 6, 13, Turn: ZOË"),
        ("roll 6", "roll\u00a06"),
        ("move 1 +6", "move 1 6"),
        ("move 1 +6", "Move: zoë +6"),
        ("move 2 -4", "move 2 \u22124"),
        ("move 2 -4", "move 2 \u20134"),
        ("move 2 -4", "move Mary-Ann Lee \u20144"),
        ("stop\n", "STOP:"),
    ],
)
def test_a_record_reads_however_it_was_typed(plain, typed):
    assert read(PLAIN.replace(plain, typed).encode()).text() == PLAIN


def test_a_split_is_written_in_seat_order():
    record = read_record("game coresachi\nplayers 3\nroll 7\nmove 3 -5, 1 2")
    assert record.lines()[-1] == "move 1 +2 3 -5"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "the record is empty"),
        ("# nothing\n", 1, "the record is empty"),
        ("roll 3", 1, 'expected a line like "game cocawount"'),
        ("game chess\nplayers 2", 1, '"chess" is not a game'),
        ("game cocawount\nroll 3", 2, 'expected a line like "players 3"'),
        ("game cocawount\nplayers 8", 2, "seats 2 to 7 players, not 8"),
        ("game cocawount\nplayers two", 2, "expected one whole number"),
        ("game cocawount\nplayers 2\nplayers 2", 3, "already given on line 2"),
        ("game cocawount\nplayers 2\nnames Ana", 3, "expected 2 names"),
        ("game cocawount\nplayers 2\nnames A\x1b[2J, B", 3, "cannot be shown"),
        ("game cocawount\nplayers 2\nfirst 3", 3, "there is no seat 3"),
        ("game cocawount\nplayers 2\n\n\njump", 5, '"jump" is not a statement'),
        ("game cocawount\nplayers 2\nroll", 3, "expected one whole number"),
        ("game cocawount\nplayers 2\nroll " + "9" * 900, 3, "expected one whole number"),
        ("game cocawount\nplayers 2\nroll " + "9" * 9000, 3, "over 1000 characters"),
        ("game cocawount\nplayers 2\nroll 2\nmove 1", 4, "expected a seat and its steps"),
        ("game cocawount\nplayers 2\nroll 2\nmove Di +2", 4, "neither a seat number nor"),
        ("game cocawount\nplayers 2\nnames A, a\nroll 2\nmove A +2", 5, "more than one player"),
        ("game cocawount\nplayers 2\nroll 1\nfirst 2", 4, "belongs at the top"),
        ("game cocawount\nplayers 2\nsetup 1 2", 3, "whose turn it is"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_has_its_line_and_cause(text, line, cause):
    with pytest.raises(RuleError, match=cause) as fault:
        read_record(text)
    assert fault.value.line == line


def test_an_endless_file_is_refused_without_reading_it_all():
    with Path("/dev/zero").open("rb") as endless, pytest.raises(MalformedError, match="over 5 MB"):
        read_text(endless)


def test_changes_since_an_earlier_record_tell_undos_from_new_statements():
    record = read_record(PLAIN)
    other = record.previous.previous.previous.play(Stop())
    assert other.changes_since(record) == (3, [Stop()])
    assert record.changes_since(record) == (0, [])


def test_a_stray_zero_is_a_fault_of_its_line_and_no_sign_of_utf_16():
    with pytest.raises(MalformedError) as fault:
        read_record(read_text(io.BytesIO(b"game cocawount\nplayers 2\nro\0ll 4\n")))
    assert fault.value.line == 3


@pytest.mark.parametrize(("name", "steps"), [("JOSÉ", "3"), ("Zoë", "\u20133"), ("Strauß", "3")])
def test_windows_1252_that_is_by_chance_valid_utf_8_is_still_windows_1252(name, steps):
    text = f"game coresachi\nplayers 2\nnames {name}, Bo\nroll 3\nmove {name}\xa0{steps}"
    assert read(text.encode("cp1252")).text() == read(text.encode()).text()


def test_a_file_in_two_encodings_is_refused_at_the_line_that_makes_no_sense():
    old, new = "game coresachi\nplayers 2\nnames Zoë, Bo\n", "roll 3\nmove Zoë \u22123"
    with pytest.raises(MalformedError) as fault:
        read(old.encode("cp1252") + new.encode())
    assert fault.value.line == 5


def test_a_name_may_hold_a_soft_hyphen_or_the_newest_emoji():
    record = read("game coresachi\nplayers 2\nnames An\xadna, \U0001fae8".encode())
    assert record.header.names == ("Anna", "\U0001fae8")


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ana#1, Bo#2", ("Ana#1", "Bo#2")),
        ("Player #1, Player #2  # the twins", ("Player #1", "Player #2")),
        ("#1 Dad, C#", ("#1 Dad", "C#")),
        ("R#D Lab, Bo", ("R#D Lab", "Bo")),
        ("Ana, Bo#2 Jr", ("Ana", "Bo#2 Jr")),
        ("C# Dev; Bo", ("C# Dev", "Bo")),
        ("Ana, Bo # 2", ("Ana", "Bo")),
        ("Ana, Bo #2 is the guest", ("Ana", "Bo")),
        ("Ana, Bo# the kids, both", ("Ana", "Bo")),
        ("Ana Bo #kids", ("Ana", "Bo")),
        (f"Ana {SCOTLAND}, \U0001f1ea\U0001f1f8", (f"Ana {SCOTLAND}", "\U0001f1ea\U0001f1f8")),
    ],
)
def test_a_name_is_read_whole_wherever_it_stands(typed, names):
    record = read_record(
        f"game coresachi\nplayers 2\nnames {typed}\nfirst {names[1]} # opens\n"
        f"roll 3\nmove {names[0]} +3#back"
    )
    assert (record.header.names, record.lines()[-3:]) == (names, ["first 2", "roll 3", "move 1 +3"])
    assert read_record(record.text()).header == record.header


def test_notes_are_comments_that_tell_how_a_game_was_played():
    text = "game cocawount\nplayers 2\n#: id a1\n#: die real\n#: seats person hard\nroll 3\n"
    record = read_record(text)
    assert record.header.notes == Notes("a1", real_die=True, levels=(0, 3))
    assert record.text() == text
    assert read_record(text.replace("real", "hard, they say")).header.notes.real_die is None


def test_a_file_that_is_no_record_is_not_quoted():
    with pytest.raises(MalformedError) as fault:
        read_record("hunter2")
    assert "hunter2" not in str(fault.value)


LONG = "game cocawount\nplayers 2\n" + "roll 2\nmove 1 +2\nroll 2\nmove 1 -2\n" * 5000


@pytest.mark.slow
def test_a_long_record_takes_less_memory_than_three_times_its_text():
    tracemalloc.start()
    record = read_record(LONG)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert record.text() == LONG
    assert peak < 3 * len(LONG) + 500_000  # the newest links are kept as they are


def test_a_long_record_can_still_be_taken_back_to_its_start():
    lines = LONG.splitlines(keepends=True)[:2503]
    record = read_record("".join(lines))
    assert [link.length for link in record.rewind()] == list(range(2501, -1, -1))
    assert [f"{statement}\n" for _, statement, _ in history(record)] == lines[2:]
    for since in (0, 1, 999, 1000, 1001, 2500, 2501):
        assert record.statements_text(since) == "".join(lines[2 + since :])


def test_a_line_of_any_length_is_a_comment_or_a_fault_of_that_line():
    assert read_record(PLAIN + "# " + "la " * 100_000).text() == PLAIN
    with pytest.raises(MalformedError, match="over 1000 characters") as fault:
        read_record(PLAIN + " " * 100_000 + "roll 2")
    assert fault.value.line == 11
