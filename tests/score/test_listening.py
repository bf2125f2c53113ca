"""What the game makes of the answers that it hears."""

import pytest

from referee.messages.actions import Answer
from referee.messages.hearing import Heard, RecordedSound
from referee.messages.inputs import KnownPupils
from referee.messages.pupils import Level, Pupil
from referee.score.history import History
from tests.support.matches import Played


class Listened(Played):
    def __init__(self, **options):
        super().__init__(**{"answers": "listen", "names": ["Ada", "Ben"], **options})

    @property
    def cue(self):
        return self.table.ask(lambda match: match.listening.cue)

    @property
    def stars(self):
        return [player["reward"]["stars"] for player in self.state["players"]]

    @property
    def answers(self):
        return [(e["seat"], e["how"], e["given"], e["right"]) for e in self.of_kind("answer")]

    @property
    def kept(self):
        return [line for lines in self.journals.values() for line in lines if isinstance(line, Answer)]

    def hear(self, *numbers, ago=0.0):
        for number in numbers:
            self.table.send(Heard(self.cue.id, number, ago))


@pytest.fixture
def game():
    game = Listened()
    assert game.cue is None
    game.see("7 8", "6 9")
    return game


def test_right_answers_get_their_stars_in_seat_order_and_then_the_cards_decide(game):
    game.wait(4)
    game.hear(56, ago=1.5)
    assert game.stars == [1, 0] and game.scores == [0, 0] and game.cue.results == (54,)
    game.hear(54)
    assert game.answers == [("left", "heard", 56, True), ("right", "heard", 54, True)]
    assert game.of_kind("answer")[0]["seconds"] == 2.5
    assert game.stars == [1, 1] and game.scores == [4, 0] and game.cue is None
    assert History.of(*game.journals.values()).turns[0].entry.answers[0].heard == 56


def test_another_number_is_no_miss_until_a_person_says_so(game):
    game.hear(54)
    assert game.state["question"]["message"] == "I heard 54. Try again?"
    game.hear(48)
    assert game.answers == [("left", "heard", 54, False), ("left", "heard", 48, False)]
    assert game.cue is None and "tap" in game.state["status"]["message"] and not game.kept
    game.do("judge", right=False)
    assert [answer.right for answer in game.kept] == [False]
    assert game.cue is None  # Ada is repeating her fact
    game.do("move_on")
    assert game.cue.results == (54,)


def test_a_second_try_is_right_but_earns_no_star(game):
    game.hear(54, 56, 54)
    assert [answer.right for answer in game.kept] == [True, True] and game.stars == [0, 1]


def test_one_tap_overrules_either_way(game):
    game.hear(54)
    game.do("judge", right=True)
    game.hear(54)
    assert game.stars == [1, 1]
    taken = game.state["listening"]["taken"]
    assert taken["message"] == "I heard Ben say 54."
    game.do("dispute", turn=taken["turn"], seat=taken["seat"], right=False)
    assert game.stars == [1, 0] and game.scores == [4, 0] and game.state["listening"]["taken"] is None


def test_an_unclear_answer_costs_neither_the_star_nor_time(game):
    game.wait(2)
    game.hear(None)
    assert not game.answers and "tap" in game.state["question"]["message"]
    game.wait(6)
    game.hear(56, None, None, None)
    assert game.stars == [1, 0] and game.kept[0].seconds == 2 and game.cue is None


def test_words_that_were_meant_for_an_earlier_question_are_dropped(game):
    first = game.cue.id
    game.do("judge", right=True)
    game.table.send(Heard(first, 54, 0))
    game.do("undo")
    game.table.send(Heard(first, 56, 0))
    assert len(game.answers) == 1 and game.cue.results == (56,)


def test_a_corrected_card_is_a_new_question(game):
    game.hear(48, 48)
    game.do("change", seat="left", index=0, rank="6")
    game.hear(48)
    assert game.stars == [1, 0]


@pytest.mark.parametrize("command", ["hold", "reveal", "skip"])
def test_it_listens_only_while_a_question_waits(game, command):
    assert game.state["listening"]["cue"] == game.cue.id
    game.do(command)
    assert game.state["listening"]["cue"] is None


@pytest.mark.parametrize("level", [Level(language="es"), Level(answers="type")])
def test_a_child_who_types_or_speaks_another_language_is_not_listened_to(game, level):
    game.table.send(KnownPupils(1, {"ada": Pupil(level)}))
    assert game.cue is None


@pytest.mark.parametrize("number", [56, 54])
def test_in_a_race_no_card_is_won_or_lost_by_ear(number):
    game = Listened(game="speed")
    game.see("7", "8")
    assert game.cue is None
    game.do("buzz", seat="right")
    game.hear(number)
    assert game.answers == [("right", "heard", number, number == 56)]
    assert game.scores == [0, 0] and game.cue is None and not game.kept
    game.do("judge", right=True)
    assert game.scores == [0, 2]


def test_alone_a_second_try_needs_a_tap_to_reach_the_right_pile():
    game = Listened(game="solo", names=["Ada"])
    game.see("7 8")
    game.hear(56)
    game.see("6 9")
    game.hear(56, 54)
    assert game.scores == [2] and game.state["question"]


def test_a_drill_is_heard_too():
    game = Listened()
    game.do("drill", kind="quiz", seat="left")
    game.wait(3)
    game.hear(game.cue.results[0], ago=1)
    game.hear(1000)
    ((_, answer),) = game.table.ask(lambda match: match.drills.current.answers)
    assert (answer.right, answer.seconds, answer.hinted) == (True, 2, False)
    assert game.state["question"]["message"] == "I heard 1000. Try again?"


def test_sums_are_heard_in_the_addition_game():
    game = Listened(game="addition")
    game.see("7 8", "6 2")
    assert (game.cue.operator, game.cue.results) == ("plus", (15,))


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ([56, 54], [("left", 56), ("right", 54)]),
        ([54, 54], [("left", 54), ("right", 54)]),
        ([48, 56, 54], [("left", 48), ("left", 56), ("right", 54)]),
        ([48, 49, 52, 54], [("left", 48), ("left", 49), ("right", 52), ("right", 54)]),
        ([None, 54], [("right", 54)]),
        ([None, None, None, 56, None, 54], [("left", 56), ("right", 54)]),
    ],
)
def test_a_recording_moves_on_without_taps(said, heard):
    game = Listened(attended=False)
    game.table.send(RecordedSound())
    game.see("7 8", "6 9")
    game.hear(*said)
    assert [(seat, given) for seat, _, given, _ in game.answers] == heard
    assert game.scores == [4, 0] and all(answer.right for answer in game.kept)
