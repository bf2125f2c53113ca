import json
import shutil

import cv2
import numpy as np
import pytest

from datasets.art.table_top import wood
from datasets.films import Film, Mess, Script
from referee.errors import RefereeError
from referee.io.frame import Frame
from referee.placement import Placement, Profile, load_profile, save_profile
from referee.placement.applied import orient
from referee.placement.profile import profile_names
from referee.reader.reader import CardReader
from referee.text import ENGLISH
from tests.support.shared import FIXTURES
from tests.support.tables import one_turn

FIXTURE = FIXTURES / "profile-format-1.json"
SEATED = Profile("kitchen", area=(0, 0, 0.5, 1), seats={"left": (0.1, 0.5), "right": (0.4, 0.5)})


def test_a_saved_profile_comes_back_whatever_the_case_of_its_name():
    save_profile(Profile("Zoë's room", rotate=90, mirror=False, area=SEATED.area, seats=SEATED.seats))
    loaded = load_profile("zoë's  ROOM")
    assert (loaded.rotate, loaded.mirror, loaded.area, loaded.seats) == (90, False, SEATED.area, SEATED.seats)
    assert profile_names()[0] == "Zoë's room"


def test_every_preset_loads_and_the_default_overrides_nothing():
    assert set(profile_names()) == {"default", "overhead", "laptop-lid", "document-camera"}
    assert all(load_profile(name).about for name in profile_names())
    assert load_profile("default") == Profile(about=load_profile("default").about)


def test_a_profile_of_format_1_opens(referee_home):
    folder = referee_home / "config" / "profiles"
    folder.mkdir(parents=True)
    shutil.copy(FIXTURE, folder)
    profile = load_profile("profile-format-1")
    assert (profile.rotate, profile.mirror, profile.area) == (180, True, (0.1, 0.0, 0.9, 1.0))
    assert profile.seats == {"left": (0.3, 0.5), "right": (0.7, 0.5)} and len(profile.view) == 36


def test_a_profile_of_format_1_is_written_back_as_it_was(referee_home):
    (folder := referee_home / "config" / "profiles").mkdir(parents=True)
    stored = json.loads(FIXTURE.read_text())
    shutil.copy(FIXTURE, folder / f"{stored['name']}.json")
    assert json.loads(save_profile(load_profile(stored["name"])).read_text()) == stored


def test_every_field_but_the_version_may_be_null():
    path = save_profile(SEATED)
    path.write_text(json.dumps(dict.fromkeys(json.loads(path.read_text())) | {"version": 1}))
    assert load_profile("kitchen") == Profile("kitchen")


@pytest.mark.parametrize("name", ["../../outside", "/etc/passwd", "..", "con", "a\\b"])
def test_a_name_cannot_lead_outside_the_folder(referee_home, name):
    assert save_profile(Profile(name, rotate=90)).parent == referee_home / "config" / "profiles"
    assert load_profile(name).rotate == 90


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"version": 2}, "version"),
        ({"version": None}, "version"),
        ({"rotate": 45}, "rotate"),
        ({"rotate": False}, "rotate"),
        ({"mirror": "yes"}, "mirror"),
        ({"area": [0.5, 0, 0.2, 1]}, "area"),
        ({"area": [0, 0, 640, 480]}, "area"),
        ({"area": [0, 0, float("nan"), 1]}, "area"),
        ({"seats": {"north": [0.2, 0.2]}}, "seats"),
        ({"seats": {"left": [0.9, 0.5]}}, "seats"),
        ({"view": ["+-", "x"]}, "view"),
        ({"view": ["+-", "+"]}, "view"),
        ({"mirorr": True}, "mirorr"),
        ({"mirorr": None}, "mirorr"),
    ],
)
def test_a_bad_field_is_named_and_the_file_is_left_alone(change, field):
    path = save_profile(SEATED)
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    for use in (lambda: load_profile("kitchen"), lambda: save_profile(SEATED)):
        with pytest.raises(RefereeError) as error:
            use()
        assert str(path) in str(error.value) and f'"{field}"' in str(error.value)
    assert path.read_text() == text


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"version": 1,', b"\xff\xfe\x00", b"[" * 100_000])
def test_a_damaged_file_is_named(content):
    path = save_profile(SEATED)
    path.write_bytes(content)
    with pytest.raises(RefereeError, match=r"kitchen\.json is damaged"):
        load_profile("kitchen")
    assert "kitchen" in profile_names()


def test_the_picture_is_rotated_and_then_mirrored():
    image = np.zeros((2, 3, 3), np.uint8)
    image[0, 0] = 255
    assert orient(image, Profile(rotate=90))[0, 1].all()
    assert orient(image, Profile(rotate=90, mirror=True))[0, 0].all()


def test_cards_outside_the_area_are_ignored():
    reading = Placement(SEATED, CardReader()).read(one_turn()[0])
    assert sorted(card.rank for card in reading.cards if card.rank) == ["4", "7"]


def notices(placement, image, start, end):
    """What stands after each second of a still picture, which is read once, as the watcher would."""
    placement.read(image)
    return [placement.apply(Frame(t, image)) and placement.notice for t in range(start, end)]


def test_a_sliver_still_opens_and_play_says_that_the_cards_lie_outside_it():
    save_profile(Profile("thin", area=(0.01, 0.1, 0.02, 0.9)))
    placement = Placement(load_profile("thin"), CardReader())
    first, *_, last = notices(placement, one_turn()[0], 0, 5)
    assert first is None and "outside the play area" in ENGLISH.say(last)
    assert notices(placement, np.full((720, 1280, 3), 120, np.uint8), 5, 6) == [None]


def test_won_cards_may_lie_outside_the_area_between_turns():
    placement, image = Placement(SEATED, CardReader()), one_turn()[0]
    swept = image.copy()
    swept[:, :640] = 120
    assert not any(notices(placement, image, 0, 30) + notices(placement, swept, 30, 40))
    assert notices(placement, swept, 40, 50)[-1]


def watch(film, change=lambda image: image):
    """Plays a film under a profile that was saved at its first turn."""
    first = film.picture(film.truth["turns"][0]["clear"])
    save_profile(SEATED, first, CardReader().read(first))
    placement = Placement(load_profile("kitchen"), CardReader())
    for t in np.arange(0, film.seconds, 0.5):
        placement.apply(Frame(t, change(film.picture(t))))
    return placement


def film_on(table):
    return Film(Script(max_turns=2, mess={Mess.NOISE, Mess.SHADOW}, size=(640, 360)), table=table)


WOOD = wood(np.random.default_rng(1), 640, 360)


def test_play_shadows_and_a_dimmer_lamp_are_not_a_moved_camera():
    placement = watch(film_on(WOOD), lambda image: image // 2)
    assert placement.notice is None
    assert placement.profile.seats == SEATED.seats


def test_a_table_with_no_marks_is_given_the_benefit_of_the_doubt():
    assert watch(film_on(np.full_like(WOOD, 180))).notice is None


@pytest.mark.parametrize(
    "move",
    [
        lambda image: np.roll(image, (30, 40), (0, 1)),
        lambda image: cv2.flip(image, -1),
        lambda image: image[:, :480],
    ],
)
def test_a_moved_camera_is_told_and_all_is_automatic_again(move):
    placement = watch(film_on(WOOD), move)
    assert "camera has moved" in ENGLISH.say(placement.notice)
    assert (placement.profile.seats, placement.profile.area) == (None, None)
