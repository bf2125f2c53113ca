"""The page's words come from the catalogue."""

import re

from referee.text import ENGLISH
from referee.ui.page.static_routes import STATIC, page_sections
from tests.support.browser import new_match

FILES = [*STATIC.glob("*.html"), *STATIC.rglob("*.js"), *STATIC.parent.glob("*.py")]
SOURCE = "\n".join(path.read_text("utf-8") for path in FILES)
# A key whose end is worked out, as in `page.deck.${kind}`, stands for every entry that begins so.
KEYS = set(re.findall(r'["`{]((?:common|page\w*)\.[\w.]*\w)["`}]', SOURCE))
BEGINNINGS = tuple(re.findall(r"`((?:common|page\w*)\.[\w.]*)\$\{", SOURCE))


def entries(table, prefix=""):
    for name, entry in table.items():
        if isinstance(entry, dict) and "other" not in entry:
            yield from entries(entry, f"{prefix}{name}.")
        else:
            yield prefix + name


def test_every_key_in_the_page_is_in_the_catalogue():
    known = set(entries(page_sections(ENGLISH)))
    assert KEYS - known == set()
    assert [start for start in BEGINNINGS if not any(key.startswith(start) for key in known)] == []


def test_every_entry_for_the_page_is_used():
    own = {key for key in entries(page_sections(ENGLISH)) if key.startswith("page")}
    assert {key for key in own - KEYS if not key.startswith(BEGINNINGS)} == set()


def test_the_page_fills_in_a_template_as_the_catalogue_does(page, show):
    show(new_match())
    cases = [("common.cards", {"count": count}) for count in (0, 1, 2, 1.5)]
    cases.append(("common.join.and", {"first": "{second} $& <b>", "second": "Ben"}))
    said = page.evaluate(
        "async (cases) => { const { t } = await import('/static/js/core/text.js');"
        " return cases.map(([key, values]) => t(key, values)); }",
        [list(case) for case in cases],
    )
    assert said == [ENGLISH(key, **values) for key, values in cases]
    assert "{" not in page.content()
