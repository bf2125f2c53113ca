"""Class lists as teachers type them and as spreadsheets and school systems save them."""

import random
from itertools import combinations

import pytest

from referee.classroom.groups import rotated, shuffled
from referee.classroom.roster import read_roster, roster_text
from referee.errors import UsageError

FIRST_NAMES = ["Ada", "Zoë", "Mary Jo"]
FULL_NAMES = ["Ada King", "Zoë O’Brien", "Mary Jo Lee"]
SHEET = "First name,Last name,Born\nAda,King,10/12/2018\nZoë,O’Brien,1 May 2018\nMary Jo,Lee,2018-03-04\n"


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nZoë\nMary Jo",
        "Ada, Zoë, Mary Jo",
        "Ada;Zoë;Mary Jo;",
        "Ada, Zoë,\nMary Jo",
        "\n  Ada \r\n\r\nZoe\u0308\rMary   Jo\n",
        "1. Ada\n2) Zoë\n- Mary Jo",
        "Class 4B\n\nAda\nZoë\nMary Jo",
        "Oak class:\nAda, Zoë, Mary Jo",
        "Names:\nAda, Zoë and Mary Jo",
        "Name\nAda, Zoë, Mary Jo",
        "Class 3B: Ada\uff0cZoë\u3001Mary Jo",
        "Blue table:\n1001 Ada\nZoë <zoe@school.example>\nRed table:\nMary Jo (2017)\nTotal: 3",
        "Name of pupil,Year\nAda,4\nZoë,4\nMary Jo,4",
        "NAME\nAda\nZoë\nMary Jo",
        "1\tAda\tada@school.example\n2\tZoë\t\n3\tMary Jo\tmj@school.example",
        "Oak class,,\n,,\nStudent ID,Student,Year\n17,Ada,4\n18,Zoë,4\n19,Mary Jo,4\n,3,",
        "Preferred name,First name\n,Ada\n,Zoë\nMary Jo,Mary Josephine",
    ],
)
def test_first_names(text):
    assert read_roster(text) == FIRST_NAMES


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", "\t"),
        "sep=;\n" + SHEET.replace(",", ";"),
        "Register, autumn term\n\n" + SHEET.replace("First name,Last name", "FORENAME,Legal_Surname"),
        "Surname,Forename\nKing,Ada\nO’Brien,Zoë\nSurname,Forename\nLee,Mary Jo",
        'Student Name,Grade\n"King, Ada",4\n"O’Brien, Zoë",4\n"Lee, Mary Jo",4',
        "Name\nKing, Ada\nO’Brien, Zoë\nLee, Mary Jo",
        '"King, Ada"\n"O’Brien, Zoë"\n"Lee, Mary Jo"',
        "Students\nName:,Mrs Smith,\n" + SHEET,
        "Name;Vorname\nKing;Ada\nO’Brien;Zoë\nLee;Mary Jo",
        '"Student Name (Last, First)",Grade\n"King, Ada",4\n"O’Brien, Zoë",4\n"Lee, Mary Jo",4',
        "Nom;Prénom\nKing;Ada\nO’Brien;Zoë\nLee;Mary Jo",
    ],
)
def test_full_names(text):
    assert read_roster(text) == FULL_NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    assert read_roster(roster_text(SHEET.replace("\n", "\r\n").encode(encoding))) == FULL_NAMES


def test_pupils_who_are_numbered_are_all_kept():
    assert read_roster("Ada B2\nBen") == ["Ada B2", "Ben"]
    assert read_roster("Pupil 1\nPupil 2\nPupil 3") == ["Pupil 1", "Pupil 2", "Pupil 3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("King, Ada\nLee, Ben", "one pupil, or several"),
        ("King, Ada\nLee, Ben\nDi", "one pupil, or several"),
        ("Ada,F,EAL\nBen,M,\nCy,M,", "one pupil, or several"),
        ("1001\n1002", "No names were found"),
        ("Ada\nBen\nADA", "Two pupils are called ADA"),
        ("A" * 41, "40 letters"),
        ("\n".join(a + b for a, b in combinations("abcdefghijklmnopqrstuvwxyz", 2)), "200 pupils"),
    ],
    ids=range(7),
)
def test_a_list_that_is_unclear_is_refused_with_the_remedy(text, words):
    with pytest.raises(UsageError, match=words):
        read_roster(text)


def test_a_workbook_is_refused_with_the_remedy():
    with pytest.raises(UsageError, match="save it as CSV"):
        roster_text(b"PK\3\4" + bytes(range(200)))


@pytest.mark.parametrize("seed", range(40))
def test_shuffling_and_rotating_lose_nobody_and_keep_nobody_waiting(seed):
    chance = random.Random(seed)
    pupils = [f"p{n}" for n in range(chance.randint(2, 40))]
    sizes = [chance.choice([range(2, 5), range(2, 5), range(2, 3), range(1, 2)])] * chance.randint(1, 12)
    groups = shuffled(pupils, sizes, chance)
    seated = [name for group in groups for name in group]
    waiting, shape = [name for name in pupils if name not in seated], [*map(len, groups)]
    assert all(count in sizes[0] for count in shape if count)
    assert not waiting or all(count == sizes[0][-1] for count in shape if count)
    played = set(seated)
    for _ in range(-(-len(waiting) // len(seated))):
        groups, waiting = rotated(groups, waiting, chance)
        seated = [name for group in groups for name in group]
        played |= set(seated)
        assert sorted(seated + waiting) == sorted(pupils) and [*map(len, groups)] == shape
    assert played == set(pupils)


def test_rotating_pairs_gives_everybody_every_partner():
    groups, met = [["a", "b"], ["c", "d"], ["e", "f"]], set()
    for _ in range(5):
        met |= set(map(frozenset, groups))
        groups, _ = rotated(groups, [], random.Random(0))
    assert len(met) == 15


@pytest.mark.parametrize("pupils", range(13, 37))
def test_partners_change_however_many_are_waiting(pupils):
    names, chance = [f"p{n}" for n in range(pupils)], random.Random(pupils)
    groups, waiting, met = [names[n : n + 2] for n in range(0, 12, 2)], names[12:], set()
    for _ in range(12):
        met |= set(map(frozenset, groups))
        groups, waiting = rotated(groups, waiting, chance)
    assert min(sum(name in pair for pair in met) for name in names) > 1
