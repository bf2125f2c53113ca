import re

from referee.game import GAMES
from tests.support.matches import Played
from tests.support.shared import REPOSITORY


def test_the_documented_example_is_a_whole_game(monkeypatch):
    manual = (REPOSITORY / "docs/adding-a-game.md").read_text("utf-8")
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], example)
    monkeypatch.setitem(GAMES, "squares", example["Squares"])
    game = Played(game="squares", answers="type")
    game.see("7", "7")
    game.see("Q", "9")
    for product in (144, 81):
        game.do("answer", value=product)
    assert game.events[-1]["message"].startswith("Turn 2: Left 12 × 12 = 144, Right 9 × 9 = 81. Left takes 4")
