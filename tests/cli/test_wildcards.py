from pathlib import Path

import pytest

from lifelab.cli.wildcards import expanded


@pytest.fixture(autouse=True)
def among_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    for name in "b.db", "a.db", "c.rle", ".hidden":
        Path(name).touch()


def test_wildcards_name_files_in_order():
    assert expanded(["report", "*.db", "?.rle"]) == ["report", "a.db", "b.db", "c.rle"]


def test_a_tilde_is_the_home_folder(tmp_path):
    assert [*map(Path, expanded(["~/*.rle", "~/new.rle"]))] == [tmp_path / "c.rle", tmp_path / "new.rle"]


@pytest.mark.parametrize("word", [".*", "*.", "*", "o$$o", "100%%", "%HOME%", "~", "*.png"])
def test_other_words_stay_as_they_were_typed(word):
    assert expanded([word]) == [word]
