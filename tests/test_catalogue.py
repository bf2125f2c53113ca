"""Every phrase has its words, and plurals follow the language's own rule."""

import ast
import re

import pytest

from referee.messages.phrase import all_of, cards
from referee.text import ENGLISH, Catalogue, catalogue_of
from tests.support.shared import REPOSITORY

PACKAGE = REPOSITORY / "referee"
PREFIXES = {"Phrase": "", "ENGLISH": "", "words()": "", "refusal": "refusals.", "_reply": "terminal.reply."}


def written_out():
    """Each key that the code gives in full, with the values that it passes."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in PREFIXES:
                first = node.args[0]
                for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    if isinstance(key, ast.Constant):
                        yield (
                            PREFIXES[ast.unparse(node.func)] + key.value,
                            {each.arg for each in node.keywords},
                        )


def test_each_key_is_in_the_catalogue_and_gets_the_values_that_it_needs():
    keys = list(written_out())
    assert len(keys) > 200
    for key, given in keys:
        entry = ENGLISH.entry(key)
        needed = set(re.findall(r"{(\w+)", " ".join(entry.values()) if isinstance(entry, dict) else entry))
        assert None in given or needed <= given, key


@pytest.mark.parametrize(
    ("count", "words"), [(1, "1 karta"), (3, "3 karty"), (12, "12 kart"), (22, "22 karty")]
)
def test_a_language_brings_its_own_plural_rule(tmp_path, count, words):
    (tmp_path / "common.toml").write_text(
        """
        cards = { one = "{count} karta", few = "{count} karty", many = "{count} kart", other = "" }
        plural.categories = ["one", "few", "many"]
        plural.rule = "n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2"
        """
    )
    assert Catalogue(tmp_path).say(cards(count)) == words


def test_a_name_is_never_taken_for_a_template():
    assert ENGLISH.say(all_of(["{first}", "{0.__class__}", "}"])) == "{first}, {0.__class__} and }"


def test_a_screen_is_shown_no_command_and_the_terminal_is():
    screen, key = catalogue_of("en", False), "camera.webcam.missing"
    assert screen(key, number=1) == "There is no camera 1. Plug it in."
    assert ENGLISH(key, number=1) == "There is no camera 1. Plug it in, or see `referee cameras`."
    shown = (
        "play",
        "practice",
        "games",
        "placement.picture",
        "placement.profile",
        "camera.webcam",
        "camera.stream",
    )
    assert not re.findall(r"`|--\w", str([screen.entry(key) for key in (*shown, *screen.sections("page_*"))]))
