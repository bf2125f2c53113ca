import re

import msgspec

from referee.game import GAMES, Options, Outcome, Rules
from referee.printing import rules_pdf
from referee.printing.examples import worked_examples
from referee.report import child_report, game_report, load_records
from referee.score.status import wait_status
from referee.table.update import Wait
from referee.text import ENGLISH
from tests.support.journals import ScriptedGame
from tests.support.matches import Played
from tests.support.pdfs import page_texts
from tests.support.shared import REPOSITORY


def test_the_documented_example_is_a_whole_game(monkeypatch):
    manual = (REPOSITORY / "docs/adding-a-game.md").read_text("utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], example)
    monkeypatch.setitem(GAMES, "squares", example["Squares"])
    words = msgspec.toml.decode(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    monkeypatch.setitem(ENGLISH.entry("games"), "squares", words["squares"])
    assert "multiplies it by itself" in page_texts(rules_pdf(Options("squares")))[0]
    game = Played(game="squares", answers="type")
    game.see("7", "7")
    game.see("Q", "9")
    for product in (144, 81):
        game.do("answer", value=product)
    assert game.events[-1]["message"].startswith("Turn 2: Left 12 × 12 = 144, Right 9 × 9 = 81. Left takes 4")


class NearestFifty(Rules):
    name = "nearest"

    def decide(self, position, turn, products):
        first, second = sorted(products, key=lambda seat: abs(products[seat] - 50))
        if abs(products[first] - 50) == abs(products[second] - 50):
            return self.give_back(position)
        return self.award(position, first)

    def how_to_play(self):
        return {}


def test_a_game_with_no_wars_in_which_the_biggest_may_lose_is_told_truly(monkeypatch):
    monkeypatch.setitem(GAMES, "nearest", NearestFifty)
    monkeypatch.setitem(ENGLISH.entry("games"), "nearest", {"title": "Nearest", "summary": "Aim for 50."})
    game = Played(game="nearest")
    game.see("7 7", "9 9")
    game.see("5 8", "5 Q")
    assert game.state["turns"][-1]["call"] == "A tie. Take your own cards back."
    assert not game_report(game.history)["players"][1]["unlucky"]


def test_a_tie_between_unequal_products_is_not_the_example_of_a_turn():
    class WithWars(NearestFifty):
        has_wars = True

        def give_back(self, position):
            position.declare_war(position.holding(2))
            return Outcome("war")

    assert [turn.step.outcome.verdict for turn in worked_examples(WithWars(Options()))["turn"]] == ["won"]


def test_a_hand_may_be_of_any_size(monkeypatch):
    monkeypatch.setattr(GAMES["three-cards"], "hand_size", 5)
    history = ScriptedGame("Ada", "Ben", game="three-cards").history
    assert (
        ENGLISH.say(wait_status(history, Wait("cards", (("right", 1),))).message)
        == "Waiting for Ben's next card."
    )


def test_a_game_that_needs_answers_asks_for_them_in_any_mode(monkeypatch):
    monkeypatch.setattr(GAMES["speed"], "answer_modes", Rules.answer_modes)
    game = Played(game="speed")
    game.see("7", "8")
    assert game.state["question"]["mode"] == "type"


def test_a_sum_beyond_the_twelves_is_listed_but_not_counted_on_the_map(monkeypatch, tmp_path):
    class Doubles(GAMES["table"]):
        def factors(self, hands):
            return {seat: (2 * int(card), 3) for seat, (card,) in hands.items()}

    monkeypatch.setitem(GAMES, "doubles", Doubles)
    ScriptedGame("Ada", "Ben", game="doubles", table=3).turn([7], [2]).answer("left", 1).save(tmp_path)
    report = child_report(load_records(tmp_path), "Ada")
    assert (report["counts"]["not met"], report["practise"][0]["sum"]) == (78, "3 × 14")
