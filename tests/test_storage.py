import random
import re

import pytest

from referee import storage
from referee.errors import RefereeError, UsageError


def test_tests_never_see_the_users_own_folders(referee_home):
    assert storage.config_folder().parent == storage.data_folder().parent == referee_home


def test_any_text_gives_a_legal_name_of_its_own():
    chance = random.Random(0)
    texts = {"".join(chance.choices("ab九é/\\.:-_*\0", k=chance.choice([0, 1, 3, 200]))) for _ in range(500)}
    names = {storage.safe_name(text) for text in texts | {"nul", "com1"}}
    assert len(names) == len(texts) + 2 and not names & {"nul", "com1"}
    assert all(re.fullmatch(r"[\w-]+", name) and len(name.encode()) < 200 for name in names)


def test_case_and_spacing_do_not_make_another_name():
    assert storage.safe_name(" Kitchen  TABLE") == storage.safe_name("kitchen table") == "kitchen-table"


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "new folder" / "a.json"
    storage.save_atomically(path, "Zoë")
    with pytest.raises(RefereeError, match="No space"), storage.replacing(path) as spare:
        spare.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_bytes() for file in path.parent.iterdir()] == ["Zoë".encode()]


def test_a_folder_is_not_replaced_by_a_file(tmp_path):
    with pytest.raises(RefereeError, match="not an ordinary file"):
        storage.save_atomically(tmp_path, b"")


def test_the_input_is_known_under_another_name(tmp_path):
    (tmp_path / "in.mp4").touch()
    (tmp_path / "link.mp4").hardlink_to(tmp_path / "in.mp4")
    storage.refuse_to_overwrite(tmp_path / "out.mp4", tmp_path / "in.mp4")
    with pytest.raises(UsageError, match="overwrite the input"):
        storage.refuse_to_overwrite(tmp_path / "link.mp4", tmp_path / "in.mp4")
