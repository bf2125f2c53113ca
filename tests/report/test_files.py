import csv
import io
import re

import pytest

from referee.report import facts_csv, load_records
from referee.report.pdfs import child_pdf, class_pdf, practice_pdf
from referee.report.pdfs.practice_sheet import questions_for
from tests.support.journals import ScriptedGame, whole_game
from tests.support.pdfs import ink_margins, page_pictures, page_texts


def rows_of(content: bytes) -> list[dict[str, str]]:
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_csv_has_a_row_for_each_fact(tmp_path):
    ScriptedGame("Zoë", 'Ben "B", Jr').turn((8, 7), (9, 9)).answer("left", 54).save(tmp_path)
    rows = rows_of(facts_csv(load_records(tmp_path)))
    assert [row["name"] for row in rows] == ['Ben "B", Jr'] * 78 + ["Zoë"] * 78
    (row,) = [row for row in rows_of(facts_csv(load_records(tmp_path), "zoë")) if row["met"] != "0"]
    assert ",".join(row.values()) == "Zoë,7 × 8,56,wrong,yes,1,0,0,1,0,0,1,2,2026-03-02,no"


@pytest.mark.parametrize("name", ["=1+1", "+Mo", "-Mo", "@Mo", " \t=1+1"])
def test_a_name_is_never_a_formula(tmp_path, name):
    ScriptedGame(name, "Ben").turn((8, 7), (9, 9)).save(tmp_path)
    assert rows_of(facts_csv(load_records(tmp_path), name))[0]["name"] == "'" + name.strip()


def test_each_unnamed_seat_has_rows_of_its_own(tmp_path):
    for day in range(2):
        ScriptedGame().turn((8, 7), (9, 9)).save(tmp_path, day)
    rows = rows_of(facts_csv(load_records(tmp_path)))
    assert len({row["name"] for row in rows}) == len(rows) == 4


def test_a_childs_pdf_is_a_map_and_a_practice_sheet(tmp_path):
    for week in range(10):
        whole_game(week, "Zoë", "Ben", skill=0.5).save(tmp_path, 7 * week)
    pdf = child_pdf(load_records(tmp_path), "zoë")
    report, practice = page_texts(pdf)
    for words in ("Zoë", "after 10 games", "Week by week", "To practise", "Tomorrow: the"):
        assert words in report
    assert practice == page_texts(practice_pdf(load_records(tmp_path), "Zoë"))[0]
    assert all(min(ink_margins(page)) > 12 for page in page_pictures(pdf))


@pytest.mark.parametrize("seed", range(12))
def test_the_practice_sheet_asks_the_weak_facts_and_has_the_right_answers(tmp_path, seed):
    whole_game(seed, "Zoë", "Ben", skill=1 - seed / 12).save(tmp_path)
    child = load_records(tmp_path).child("Zoë")
    for column in questions_for(child):
        sums = [
            [int(n) for n in re.findall(r"\d+", f"{before} {answer} {after}")]
            for before, after, answer in column
        ]
        assert len(sums) == 10 and all(a * b == product for a, b, product in sums)
        assert {tuple(sorted(each[:2])) for each in sums} >= {
            tally.factors for tally in child.weak_facts[:10]
        }


@pytest.mark.parametrize(("children", "pages"), [(0, 1), (2, 1), (40, 1), (42, 2)])
def test_a_class_of_forty_fits_one_sheet(tmp_path, children, pages):
    for pair in range(children // 2):
        whole_game(pair, f"Child {pair}a", f"Child {pair}b").save(tmp_path)
    pdf = class_pdf(load_records(tmp_path))
    assert len(page_texts(pdf)) == pages
    assert len(set(re.findall(r"Child \d+[ab]", " ".join(page_texts(pdf))))) == children
    assert all(min(ink_margins(page)) > 12 for page in page_pictures(pdf))


def test_names_in_any_script_reach_the_pdfs(tmp_path):
    names = ["李小龙", "محمد", "<b>Ł&", "प्रिया 🙂"]
    whole_game(1, *names).save(tmp_path)
    records = load_records(tmp_path)
    assert "李小龙" in page_texts(class_pdf(records))[0]
    assert all(len(page_texts(child_pdf(records, name))) == 2 for name in names)
