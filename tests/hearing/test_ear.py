"""Screens that offer their microphones to a table."""

import time
from types import SimpleNamespace

import numpy as np
import pytest

from referee.runtime import ear as ear_module
from referee.runtime.ear import Ear, Offer
from referee.runtime.speech_model import SPEECH_MODEL
from tests.support.browser import lay, new_match
from tests.support.classes import running_class
from tests.support.matches import state_of
from tests.support.speech import needs_model, spoken


class Room:
    """Its clock runs only as sound is sent."""

    def __init__(self):
        self.table, self.now = new_match(answers="listen"), time.monotonic()
        self.ear = Ear(self.table)
        lay(self.table, "7 8", "6 9")

    @property
    def stars(self):
        return [player.reward.stars for player in self.table.state.players]

    def offer(self, sender, sound=b"", **details):
        return self.ear.take(Offer(sender, self.table.state.listening.cue or 0, **details), sound)

    def say(self, sender, *script, meanwhile=lambda: None):
        samples = np.repeat(spoken(*script), 3)
        for at in range(0, len(samples), 4800):
            self.now += 0.1
            meanwhile()
            self.offer(sender, samples[at : at + 4800].tobytes(), rate=48_000)


@pytest.fixture
def room(monkeypatch):
    SPEECH_MODEL.prepare()
    room = Room()
    monkeypatch.setattr(ear_module, "time", SimpleNamespace(monotonic=lambda: room.now))
    yield room
    room.ear.close()


@needs_model
def test_the_voice_from_another_screen_is_not_taken_for_a_childs(room):
    assert room.offer("phone").wanted
    room.say("phone", 1, "fifty six", 1, meanwhile=lambda: room.offer("laptop", speaking=True))
    assert room.stars == [0, 0]
    room.say("phone", 1.2, "fifty six", 1)
    assert room.stars == [1, 0]


@needs_model
def test_one_microphone_is_used_until_it_falls_silent_or_fails(room):
    assert not room.offer("upstairs", afar=True).wanted
    assert room.offer("phone").wanted
    room.now += 60
    assert not room.offer("laptop").wanted and room.offer("phone").wanted
    room.say("laptop", 0.5, "fifty six", 1)
    assert room.stars == [0, 0]
    room.now += 2
    assert room.offer("laptop").wanted and not room.offer("phone").wanted
    room.offer("laptop", deaf=True)
    assert "no microphone" in state_of(room.table)["notices"][0]["message"]
    assert room.offer("phone").wanted and not room.table.state.notices


@needs_model
def test_odd_sound_does_no_harm(room):
    for sound in (b"\x01", b"\x00" * 3, b"\xff\x7f" * 200_000):
        assert room.offer("phone", sound, rate=8_000).wanted
    room.say("phone", 1.5, "fifty six", 1)
    assert room.stars == [1, 0]


def test_in_a_class_only_the_teacher_turns_it_on_and_not_for_the_next_lesson(monkeypatch):
    monkeypatch.setattr("referee.classroom.room.LESSON_SECONDS", 0)
    with running_class() as school:
        pupil = school.pupils[0]
        assert pupil.ask("command", b'{"do": "settings", "settings": {"answers": "listen"}}').status == 403
        assert pupil.ask("hearing/fetch", b"{}").status == 403
        assert not pupil.answer("hearing/sound?sender=a&check=6")["wanted"]
        school.order("settings", settings={"answers": "listen"}, table=2)
        assert [bool(table.state.listening) for table in school.tables] == [False, True]
    with running_class() as school:
        assert school.tables[1].settings.answers == "aloud"
