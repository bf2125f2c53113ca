"""Each language says all that English does, fits the paper, and leaves what programs read alone."""

import re
from itertools import combinations
from string import Formatter

import msgspec
import pytest

from referee.classroom.roster import read_roster
from referee.cli.main import main
from referee.messages.phrase import all_of, one_of
from referee.printing import cards_pdf, chart_pdf, rules_pdf
from referee.printing.sheet import HEIGHT, WIDTH, Printout
from referee.report.pdfs import certificate_pdf, child_pdf, class_pdf, home_pdf, practice_pdf
from referee.store.journal_format import journal_folder
from referee.text import LANGUAGES, catalogue_of
from tests.printing.test_rules_page import VARIANTS
from tests.report.test_sending_home import records  # noqa: F401
from tests.support.commands import Running
from tests.support.journals import whole_game
from tests.support.pdfs import page_texts
from tests.support.shared import REPOSITORY

translated = pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
ON_PAPER = ("common.", "games.", "printing.", "report.")
TYPED = re.compile(r"`.*?`|--[a-z][a-z-]*|\[y/N]")
# Each of these entries is named in those after it.
BUTTONS = {
    "page.bar.more": ("page.leave.kept", "page_class.start.kept"),
    "page.menu.unfinished": ("page.leave.kept",),
    "page.menu.share": ("camera.none", "doctor.camera.none", "page_camera.failure.insecure"),
    "page.menu.camera": ("placement.moved", "placement.outside", "placement.terminal.choose"),
    "page.menu.lesson": ("learning.lesson.none", "page_dialogs.lesson.kept", "placement.picture.no-cards"),
    "page_class.bar.pupils": ("page_class.board.begin",),
    "page_class.bar.codes": ("page_class.board.begin",),
    "page_games_file.title": ("tab.notice.unsaved",),
    "page_games_file.save": ("store.games_file.not_one",),
    "page.ask.right": ("hearing.confirm",),
    "games.coach.title": ("page_practice.levels.tables_note",),
}


def entries(language):
    """Each key with its forms: one, a plural's or a list's. The terminal's parts keep their brackets."""

    def walk(key, entry):
        if isinstance(entry, dict) and "other" not in entry:
            for name, inner in entry.items():
                yield from walk(f"{key}.{name}", inner)
        elif not key.startswith(("common.plural.", "common.euphony.")):
            yield key, {"": entry} if isinstance(entry, str) else entry

    files = (REPOSITORY / "referee" / "text" / language).glob("*.toml")
    return dict(pair for file in files for pair in walk(file.stem, msgspec.toml.decode(file.read_bytes())))


def texts(forms):
    return forms.values() if isinstance(forms, dict) else forms


def fixed_parts(key, forms):
    """What a translation must keep."""
    text = " ".join(texts(forms))
    on_screen = re.sub(r"(?s)\[\[.*?]]", "", text)
    return {
        "placeholders": {field[1:] for field in Formatter().parse(text) if field[1] is not None},
        "commands": set(TYPED.findall(text)),
        "commands on a screen": set(TYPED.findall(on_screen)),
        "typed words": re.findall(r"(?:^|\| )([a-z]+)", text) if key.startswith("terminal.usage.") else [],
        "length": len(forms) if isinstance(forms, list) else None,
    }


@translated
def test_a_language_has_every_entry_and_no_other(language):
    english, own = entries("en"), entries(language)
    faults = [f"missing: {key}" for key in english if key not in own]
    faults += [f"extra: {key}" for key in own if key not in english]
    assert not faults, "\n".join(faults)


@translated
def test_a_translation_keeps_the_placeholders_and_what_is_typed(language):
    english, own = entries("en"), entries(language)
    faults = [
        f"{key} has the {part} {found}, not {wanted}"
        for key in english.keys() & own.keys()
        for part, wanted in fixed_parts(key, english[key]).items()
        if (found := fixed_parts(key, own[key])[part]) != wanted
    ]
    assert not faults, "\n".join(faults)


@translated
def test_a_plural_has_the_languages_own_forms_and_a_count_to_pick_by(language):
    english, categories = entries("en"), catalogue_of(language, True).entry("common.plural.categories")
    for key, forms in entries(language).items():
        source = english.get(key, forms)
        if "other" in forms:
            assert "other" in source or re.search("{count}|{number}", source[""]), key
            assert all(form in categories or re.fullmatch(r"=\d+", form) for form in forms), key
        if "one" in source:
            assert set(categories) <= set(forms), key
        assert "=0" in forms or "=0" not in source, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_calls_a_button_by_its_label(language):
    words = catalogue_of(language, True)
    for label, messages in BUTTONS.items():
        assert [key for key in messages if words(label) not in words.entry(key)] == [], label


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_header_that_is_suggested_for_a_class_list_works(language):
    header = re.findall(r"[“«]\s*(.*?)\s*[”»]", catalogue_of(language, True).entry("refusals.roster.columns"))
    assert read_roster(f"{header[-1]}\nKing, Ada\nLee, Ben") == ["Ada King", "Ben Lee"]


def test_french_counts_nought_as_singular_and_has_a_first_of_the_month():
    spanish, french = catalogue_of("es", True), catalogue_of("fr", True)
    assert [french("common.cards", count=n) for n in (0, 1, 2)] == ["0 carte", "1 carte", "2 cartes"]
    assert [spanish("common.cards", count=n) for n in (0, 1, 2)] == ["0 cartas", "1 carta", "2 cartas"]
    assert french("report.date.long", count=1, month="mai", year=2026) == "1er mai 2026"


def test_spanish_joins_with_e_and_u_before_their_own_sounds():
    say = catalogue_of("es", True).say
    lasts = ("Isabel", "Íñigo", "Hilda", "Yvonne", "Yago", "Hierro", "Ben")
    assert "".join(say(all_of(["Ana", last])).split()[1] for last in lasts) == "eeeeyyy"
    assert "".join(say(one_of([7, last])).split()[1] for last in (8, 11, "Olga", 9, 110)) == "uuuoo"


@translated
def test_the_typeface_of_the_pdfs_has_every_letter(language):
    printed = "".join(
        t for k, forms in entries(language).items() if k.startswith(ON_PAPER) for t in texts(forms)
    )
    assert {letter for letter in set(printed) if not letter.encode("cp1252", "ignore")} == set()


@pytest.fixture
def lines(monkeypatch):
    """Each line that is drawn: its page, words, type size and box."""
    drawn, draw = [], Printout.text

    def note(sheet, x, y, text, font, align=0, room=WIDTH):
        if said := sheet._said(text):
            width = min(room, font.width(said))
            size, left = font.size * width / font.width(said), x - width * align
            page = id(sheet), sheet.canvas.getPageNumber()
            drawn.append((page, said, size, (left, y - size / 4, left + width, y)))
        draw(sheet, x, y, text, font, align, room)

    monkeypatch.setattr(Printout, "text", note)
    return drawn


def misfits(lines):
    """The lines that leave the page, were shrunk past reading, or run into another. It empties `lines`."""
    found = [
        said
        for _, said, size, box in lines
        if size < 6.5 or box[0] < -1 or box[2] > WIDTH + 1 or box[3] > HEIGHT
    ]
    for (page, said, _, a), (other_page, other, _, b) in combinations(lines, 2):
        if page == other_page and a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            found.append((said, other))
    assert lines
    lines.clear()
    return found


@translated
def test_every_games_rules_fit_one_page(language, lines):
    words = catalogue_of(language, False)
    for options in VARIANTS:
        (text,) = page_texts(rules_pdf(options, words=words))
        assert words(f"games.{options.game}.title") in text
        assert misfits(lines) == [], options


@translated
def test_every_report_fits_its_pages(language, lines, records):  # noqa: F811
    words = catalogue_of(language, False)
    sheets = [
        (home_pdf,),
        (class_pdf,),
        (child_pdf, "Zoë"),
        (practice_pdf, "Tim"),
        (certificate_pdf, "Zoë", 7),
    ]
    for make, *whose in sheets:
        english = page_texts(make(records, *whose))
        lines.clear()
        own = page_texts(make(records, *whose, words=words))
        assert len(own) == len(english) and own != english
        assert misfits(lines) == [], make.__name__
    chart_pdf(words=words)
    assert misfits(lines) == []
    assert words("printing.cards.one_side") in page_texts(cards_pdf(words=words))[0]


def test_the_spreadsheets_stay_english(tmp_path):
    whole_game(1, "Ada", "Ben", skill=0.5).save(journal_folder())
    for flags in ([], ["--each-answer"]):
        for language in LANGUAGES:
            assert (
                main(["report", *flags, "--language", language, "--out", f"{tmp_path}/{language}.csv"]) == 0
            )
        (written,) = {file.read_bytes() for file in tmp_path.glob("*.csv")}
        assert written.count(b"Ada") > 5


def test_the_flag_changes_only_the_message_of_an_event(monkeypatch):
    monkeypatch.setenv("LANG", "es_ES.UTF-8")
    monkeypatch.setenv("LANGUAGE", "es")
    turns = []
    for flags in ([], ["--language", "fr"]):
        with Running("--camera", "browser", "--players", "Ada,Ben", "--no-save", *flags) as referee:
            referee.hear("http")
            referee.type("enter 7 8 6 9")
            turns.append({key: value for key, value in referee.event("turn").items() if key != "t"})
    english, french = turns
    assert "Ada takes 4 cards." in english.pop("message")
    assert "Ada prend 4 cartes." in french.pop("message")
    assert french == english
