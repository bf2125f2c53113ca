"""The pages for parents, the certificate, and the CSV of answers."""

import re
from datetime import date

import pytest

from referee.errors import RefereeError
from referee.game import GAMES, Options
from referee.printing import cards_pdf, chart_pdf, rules_pdf
from referee.printing.sheet import HEIGHT, Printout
from referee.report import answers_csv, facts_csv, load_records
from referee.report.pdfs import certificate_pdf, child_pdf, class_pdf, home_pdf, parts
from referee.text import ENGLISH, Catalogue
from tests.report.practising import drill, game, save, table_of
from tests.report.test_files import rows_of
from tests.support.journals import ScriptedGame, whole_game
from tests.support.pdfs import ink_margins, page_pictures, page_texts


class Wordy(Catalogue):
    """English with a third more to each entry."""

    def __call__(self, key, /, **values):
        own = self.entry(key)
        own = re.sub(r"\{.*?\}", "", own["other"] if isinstance(own, dict) else own)
        more = "" if key.startswith("common") else (" more" * 50)[: len(own) // 3]
        return super().__call__(key, **values) + more


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    """Zoë's page is as full as one gets."""
    folder = tmp_path_factory.mktemp("journals")
    drill("Zoë", "quiz", table_of(7, None)).save(folder, -1)
    for week in range(9):
        whole_game(week, "Zoë", "Ben", skill=0.2).save(folder, 7 * week)
    for day in (70, 71, 72):
        game("Zoë", table_of(7)).save(folder, day)
        game("Zoë", table_of(4)).save(folder, day)
        game("Zoë", [(3, 4, 2), (8, 9, None), (7, 9, None)], game="addition").save(folder, day)
        game("Tim", [(3, 4, 2), (5, 8, None)], game="addition").save(folder, day)
    return load_records(folder)


def test_each_pupil_has_a_dated_page_that_names_nobody_else(records, monkeypatch):
    monkeypatch.setattr(parts, "date", type("Fixed", (), {"today": lambda: date(2026, 6, 1)}))
    names, pages = ["Ben", "Tim", "Zoë"], page_texts(home_pdf(records))
    assert [[name for name in names if name in page] for page in pages] == [["Ben"], ["Tim"], ["Zoë"]]
    assert all("on 1 June 2026" in page and "Your child has" in page for page in pages)
    assert "Addition facts" in pages[1] and "5 + 8 = 13" in pages[1] and "×" not in pages[1]
    assert "the 4 and 7 times tables" in pages[2] and "since the quiz of 1 March 2026" in pages[2]


def test_with_nobody_named_there_is_nothing_to_send_home(tmp_path):
    ScriptedGame().turn((7, 8), (1, 1)).save(tmp_path)
    with pytest.raises(RefereeError, match="Name the players"):
        home_pdf(load_records(tmp_path))


def test_longer_words_still_fit(records, monkeypatch):
    wordy, lines, draw = Wordy(ENGLISH._folder), [], Printout.text
    monkeypatch.setattr(
        Printout, "text", lambda *given, **more: lines.append(given[2]) or draw(*given, **more)
    )
    home_pdf(records, "Zoë", words=wordy)
    *body, advice, why = lines
    assert max(body) < advice - 8 and why < HEIGHT
    for pdf in (class_pdf(records, words=wordy), certificate_pdf(records, "Zoë", 7, words=wordy)):
        assert min(ink_margins(page_pictures(pdf)[0])) > 12


def test_no_sheet_shows_a_command(records):
    sheets = [home_pdf(records), class_pdf(records), child_pdf(records, "Zoë"), cards_pdf(), chart_pdf()]
    sheets += [rules_pdf(Options(name, table=7 if name == "table" else None)) for name in GAMES]
    assert not re.findall(r"--\w|`|referee (?:report|print)", str([*map(page_texts, sheets)]))


def test_a_certificate_is_for_a_mastered_table_only(records):
    (page,) = page_texts(certificate_pdf(records, "zoë", 7))
    assert "Zoë has mastered the 7 times table" in page and "8 × 7 = 56" in page
    for name, table in (("Zoë", 8), ("Zoë", 0), ("Ben", 7), ("Bea", 7)):
        with pytest.raises(RefereeError, match=f"^No saved game shows that {name} has mastered the {table} "):
            certificate_pdf(records, name, table)


def test_adding_earns_no_certificate_and_no_rows_of_facts(tmp_path):
    save(tmp_path, *(game("Tim", table_of(7), game="addition") for _ in range(2)))
    ScriptedGame(game="addition").turn((7, 8), (1, 1)).save(tmp_path)
    records = load_records(tmp_path)
    with pytest.raises(RefereeError):
        certificate_pdf(records, "Tim", 7)
    assert {(row["name"], row["met"]) for row in rows_of(facts_csv(records))} == {("Ben", "0"), ("Tim", "0")}


def test_the_csv_keeps_the_latest_level_beside_mastery(tmp_path):
    game("Zoë", [(7, 8, 2), (7, 8, 2), (7, 8, 9)]).save(tmp_path)
    (row,) = [row for row in rows_of(facts_csv(load_records(tmp_path), "Zoë")) if row["met"] != "0"]
    assert (row["level"], row["fluent"], row["mastered"]) == ("right but slow", "2", "yes")


def test_the_second_csv_has_a_row_for_each_answer(tmp_path):
    played = ScriptedGame("=Zoë", "Ben").turn((8, 7), (1, 1)).answer("left", 54).answer("left", 56, 7)
    played.turn((2, 3), (4, 4)).turn((6, 6), (1, 1)).mark("caught", slipped="left", catcher="right")
    played.turn((6, 9), (1, 1)).answer("left", 1).do("undo").mark("unknown", seat="left")
    played.turn((4, 8), (1, 1)).mark("hint", seat="left").mark("answer", seat="left", right=True)
    save(tmp_path, played, drill("=Zoë", "warm_up", [(4, 3, 6)], "plus", allowed=8))
    rows = rows_of(answers_csv(load_records(tmp_path)))
    assert rows[0]["game_id"] == played.history.id and {row["name"] for row in rows} == {"'=Zoë"}
    assert [",".join([*row.values()][3:]) for row in rows] == [
        "multiplication,1,multiplication,7 × 8,56,1,54,no,wrong,2.0,5,no,no",
        "multiplication,1,multiplication,7 × 8,56,2,56,yes,,7.0,5,no,no",
        "multiplication,3,multiplication,6 × 6,36,1,,no,wrong,,5,no,no",
        "multiplication,4,multiplication,6 × 9,54,1,,no,wrong,,5,no,yes",
        "multiplication,5,multiplication,4 × 8,32,1,,yes,right but slow,,5,yes,no",
        "warm_up,1,addition,3 + 4,7,1,7,yes,fluent,6.0,8,no,no",
    ]


def test_the_two_csvs_agree(records):
    counted = sum(int(row[how]) for row in rows_of(facts_csv(records)) for how in ("fluent", "slow", "wrong"))
    answers = rows_of(answers_csv(records))
    assert counted == sum(row["try"] == "1" and row["operation"] == "multiplication" for row in answers) > 200
