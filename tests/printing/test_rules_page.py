import math
import re
from collections import Counter

import pytest

from referee.errors import UsageError
from referee.game import GAMES, Options, rules_for
from referee.game.dealing import how_to_deal
from referee.game.multiplication import Multiplication
from referee.printing import rules_pdf
from referee.printing.examples import worked_examples
from referee.text import ENGLISH
from tests.support.pdfs import ink_margins, page_pictures, page_texts

VARIANTS = [
    *(
        Options(game=game, table=7 if "table" in rules.takes_options else None)
        for game, rules in GAMES.items()
    ),
    Options(up_to=2),
    Options(pictures=10, minutes=12.5),
    Options(game="three-cards", up_to=2),
    Options(game="table", table=1, deck="printed", up_to=3, minutes=10),
    Options(game="war", down=10, jokers=True, short_wars=True, minutes=20, max_wars=3),
    Options(game="war", down=0, numbers_only=True, deck="printed"),
]


@pytest.mark.parametrize(
    "options", VARIANTS, ids=lambda options: "-".join([options.game, *options.asked_for()])
)
def test_every_game_fits_one_page_with_true_examples(options):
    rules, pdf = rules_for(options), rules_pdf(options)
    (text,), (picture,) = page_texts(pdf), page_pictures(pdf)
    assert min(ink_margins(picture)) > 12
    for words in (rules.title, *how_to_deal(rules, None), *rules.how_to_play().values()):
        assert ENGLISH.say(words) in text
    assert "Example turn" in text
    assert ("Example war" in text) == rules.has_wars

    sums = re.findall(r"(\d+(?: [×+] \d+)+) = (\d+)", text)
    assert bool(sums) == rules.multiplies
    for written, result in sums:
        assert (sum if "+" in written else math.prod)(map(int, written.split()[::2])) == int(result)
    for example in worked_examples(rules).values():
        used = Counter(rank for turn in example for hand in turn.step.turn.hands.values() for rank in hand)
        assert used <= Counter(rules.deck)


@pytest.mark.parametrize(
    ("options", "taken"), [(Options(), 8), (Options(game="war"), 6), (Options(game="war", down=3), 10)]
)
def test_the_worked_war_counts_its_stakes(options, taken):
    assert page_texts(rules_pdf(options))[0].endswith(f"takes the {taken} cards.")


def test_the_deal_is_for_the_players_given():
    assert "deal 16 cards each" in page_texts(rules_pdf(Options(), players=3))[0]
    with pytest.raises(UsageError):
        rules_pdf(Options(game="speed"), players=3)


def test_a_new_game_gets_its_page_unaided(monkeypatch):
    class Doubles(Multiplication):
        name, hand_size = "doubles", 1

        def factors(self, hands):
            return {seat: (2, self.value(hand[0])) for seat, hand in hands.items()}

    monkeypatch.setitem(GAMES, "doubles", Doubles)
    monkeypatch.setitem(ENGLISH.entry("games"), "doubles", {"title": "Doubles", "summary": "Twice the card."})
    (text,) = page_texts(rules_pdf(Options(game="doubles")))
    assert text.startswith("Doubles")
    assert len(re.findall(r"2 × \d+ =", text)) == 6
