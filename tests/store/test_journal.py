import errno
import json
import os
import random
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.report import class_report, facts_csv, game_report, load_records
from referee.score.history import History
from referee.store.children import give_to
from referee.store.journal import Journal
from referee.store.journal_format import journal_folder, journal_paths, read_journal
from referee.text import ENGLISH
from tests.support.journals import ScriptedGame, whole_game
from tests.support.matches import new_table
from tests.support.shared import FIXTURES

FORMAT_1 = FIXTURES / "journal-format-1.jsonl"


def at_war() -> ScriptedGame:
    return ScriptedGame("Zoë", "Ben").turn((7, 8), (6, 9)).turn((3, 8), (4, 6))


def write(journal: Journal, game: ScriptedGame, start: int = 0, stop: int | None = None) -> None:
    for action in game.actions[start:stop]:
        journal.append(game.history.id, action)


def saved(game: ScriptedGame) -> Path:
    with closing(Journal(pytest.fail)) as journal:
        write(journal, game)
    (path,) = journal_folder().glob(f"*{game.history.id}*.jsonl")
    return path


def unstamped(actions):
    return [replace(action, at=None) for action in actions]


def test_each_action_is_on_the_disk_when_append_returns():
    game = at_war()
    with closing(Journal(pytest.fail)) as journal:
        assert not journal_folder().exists()
        before = b""
        for count, action in enumerate(game.actions, start=1):
            journal.append(game.history.id, action)
            (path,) = journal_paths(journal_folder())
            assert unstamped(read_journal(path).log.actions) == game.actions[:count]
            assert path.read_bytes().startswith(before)
            before = path.read_bytes()
    assert list(journal_folder().iterdir()) == [path]


def test_a_game_resumes_in_the_middle_of_a_war_and_goes_on_in_the_same_file():
    game = at_war()
    path = saved(game)
    with closing(Journal(pytest.fail)) as journal:
        assert History.of(journal.latest()).position.at_war == ("left", "right")
        write(journal, game.turn((2, 2), (5, 5)), start=-1)
    assert journal_paths(journal_folder()) == [path]
    assert History.of(read_journal(path).log.actions).scores == {"left": 4, "right": 8}


def test_nothing_is_offered_or_held_when_the_last_game_ended():
    assert not new_table(saving=True).keeper.offer_latest()
    at_war().save(journal_folder())
    path = saved(whole_game(1, "Zoë", "Ben"))
    table = new_table(saving=True)
    assert not table.keeper.offer_latest()
    give_to(path, ("Zoe", "Ben"))


def test_a_cut_at_any_byte_costs_only_the_line_that_was_cut():
    game = at_war()
    path = saved(game)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        kept = max(0, whole[: length + 1].count(b"\n") - 1)
        found = read_journal(path)
        assert unstamped(found.log.actions if found else []) == game.actions[:kept]


@pytest.mark.parametrize("tail", [b'{"at":"2026-03-0', b"\0" * 512, b'{"names":["Zo\xc3', b'{"action":"tu\n'])
def test_play_goes_on_after_a_torn_line(tail):
    game = at_war()
    path = saved(game)
    path.write_bytes(path.read_bytes() + tail)
    with closing(Journal(pytest.fail)) as journal:
        assert unstamped(journal.latest()) == game.actions
        write(journal, game.turn((2, 2), (5, 5)), start=-1)
    assert unstamped(read_journal(path).log.actions) == game.actions


def test_the_game_to_resume_is_the_last_one_played_whichever_file_was_touched_last():
    later, earlier = at_war(), at_war()
    later.save(journal_folder(), day=1)
    give_to(earlier.save(journal_folder()), ("Zoe", "Ben"))
    with closing(Journal(pytest.fail)) as journal:
        assert journal.latest()[0].id == later.history.id


@pytest.mark.parametrize("slip", [b",}\n", b"},\n", b",}"])
def test_a_whole_last_line_with_a_slip_is_named_and_never_written_over(slip):
    path, warnings = saved(at_war()), []
    path.write_bytes(content := path.read_bytes().removesuffix(b"}\n") + slip)
    records = load_records()
    assert len(records.games) == 1 and "line 6 is not JSON" in class_report(records)["skipped"][0]
    with closing(Journal(warnings.append)) as journal:
        assert journal.latest() is None
    assert len(warnings) == 1 and path.read_bytes() == content


def test_a_journal_saved_again_by_a_windows_editor_still_opens():
    path = saved(at_war())
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert History.of(read_journal(path).log.actions).names == {"left": "Zoë", "right": "Ben"}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b'"format":2', b'"format":3', "newer"),
        (b'"format":2', b'"format":"2"', "first line"),
        (b'"action":"seats"', b'"action" "seats"', "line 4"),
        (b'"action":"seats"', b'"action":"juggle"', 'line 4 has no proper "action"'),
        (b'["7","8"]', b'["7","88"]', "88"),
        (b'"t":3.0', b'"t":NaN', "line 5"),
        (b'"at":"', b'"at":"soon', "damaged"),
        (b'"t":1.0', b'"t":' + b"[" * 100_000, "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_or_newer_journal_is_named_skipped_and_left_alone(old, new, complaint):
    earlier = at_war()
    earlier.save(journal_folder())
    path = saved(at_war())
    content = path.read_bytes().replace(old, new)
    path.write_bytes(content)
    warnings = []
    with closing(Journal(warnings.append)) as journal:
        assert unstamped(journal.latest()) == earlier.actions
    (warning,) = map(ENGLISH.say, warnings)
    assert path.name in warning and complaint in warning and "\n" not in warning
    assert path.read_bytes() == content


def test_no_value_in_a_journal_can_crash_its_reader(tmp_path):
    chance = random.Random(8)
    lines = FORMAT_1.read_bytes().splitlines()
    strange = [None, True, -1, 1e308, 10**30, "", "left", "\x1b", [], [[]], ["top"], {}, {"left": []}]
    for number in range(400):
        records = [json.loads(line) for line in lines]
        holder = chance.choice(records)
        while (
            isinstance(holder[key := chance.choice(list(holder))], dict)
            and holder[key]
            and chance.random() < 0.7
        ):
            holder = holder[key]
        holder[key] = chance.choice(strange)
        text = "".join(json.dumps(record) + "\n" for record in records)
        (tmp_path / f"{number}.jsonl").write_text(text.replace('"id": "', f'"id": "{number}'))
    records = load_records(tmp_path)
    assert records.skipped and records.games
    json.dumps(class_report(records))
    facts_csv(records)


def test_a_full_disk_warns_once_and_the_journal_catches_up_later(monkeypatch):
    def fill_up(descriptor):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 5)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    game, warnings = whole_game(2, "Zoë", "Ben"), []
    with closing(Journal(warnings.append)) as journal:
        write(journal, game, stop=6)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fill_up)
            write(journal, game, start=6, stop=12)
        write(journal, game, start=12)
    assert len(warnings) == 1 and "not being saved" in ENGLISH.say(warnings[0])
    assert unstamped(read_journal(*journal_paths(journal_folder())).log.actions) == game.actions


def test_a_folder_that_cannot_be_made_warns_once(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    with closing(Journal(warnings.append, tmp_path / "file" / "journals")) as journal:
        assert journal.latest() is None
        write(journal, at_war())
        write(journal, at_war())
    assert len(warnings) == 1


def test_two_referees_keep_to_their_own_games():
    one, other = whole_game(3, "Zoë", "Ben"), whole_game(4, "Mo", "Li")
    with closing(Journal(pytest.fail)) as first, closing(Journal(pytest.fail)) as second:
        for step in range(10):
            write(first, one, step, step + 1)
            write(second, other, step, step + 1)
        assert Journal(pytest.fail).latest() is None
    with closing(Journal(pytest.fail)) as first, closing(Journal(pytest.fail)) as second:
        offered = [unstamped(first.latest()), unstamped(second.latest())]
    assert offered in ([one.actions[:10], other.actions[:10]], [other.actions[:10], one.actions[:10]])


def test_format_1_still_opens():
    """The fixture holds every kind of action. It must never be changed: a new format gets a new one."""
    history = History.of(read_journal(FORMAT_1).log.actions)
    assert history.names == {"left": "Zoë", "right": "Ben"}
    assert [(*turn.step.products.values(), *turn.step.outcome) for turn in history.turns] == [
        (56, 54, "won", "left", 4),
        (24, 24, "war", None, 0),
        (24, 25, "won", "right", 8),
        (16, 21, "given", "left", 4),
        (54, 2, "won", "left", 4),
        (121, 100, "given", "right", 4),
        (12, 12, "war", None, 0),
    ]
    assert history.scores == {"left": 12, "right": 12}
    assert history.ending is None and history.places["left"] == (0.27, 0.52)
    zoe, ben = game_report(history)["players"]
    assert [fact["sum"] for fact in zoe["practise"]] == ["2 × 12", "7 × 8", "11 × 11"]
    assert [fact["sum"] for fact in ben["practise"]] == ["6 × 9", "4 × 6"]
