"""An option that was typed has an effect, or else the user is told."""

import pytest
from commands import json_of, printed_by


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("run glider", "--seed x, --density 0.3, --symmetry C2_4, --format mc, --cell-size 3, --delay 5"),
        ("run glider --json", "--symbols ab, --colours red,blue"),
        ("run --seed a", "--at 1,1, --memory 500"),
        ("run soup/9x9/torus/0.5/B3/S23:a --density 0.3", "--at 1,1"),
        ("run glider --engine simd --edges plane", "--memory 500, --board 9x9"),
        ("convert glider a.rle", "--colours red,blue, --cell-size 3, --delay 5, --density 0.3"),
        ("convert glider a.png", "--delay 5, --symbols ab"),
        ("analyze block", "--density 0.3, --symmetry C2_4, --symbols ab"),
        ("symmetry block -g 0", "--seed x, --density 0.3"),
        ("symmetry -g 0 --soups 1", "--at 1,1, --add block, --symmetry C2_4, --symbols ab"),
        ("sweep --soups 1 --densities 0.5 --boards 9x9 --rules Life", "--density 0.3, --board 8x8, --rule HighLife"),
        ("settings", "--force"),
        ("find still-lifes 4 --json", "--count"),
    ],
)
def test_each_option_with_no_effect_gets_a_notice(line, unused, caplog):
    printed_by(line)
    assert "no effect" not in caplog.text
    for option in unused.split(", "):
        caplog.clear()
        printed_by(f"{line} {option}")
        assert f"{option.split()[0]} is for " in caplog.text


@pytest.mark.parametrize(
    ("line", "given"),
    [("regions --method dfs", "1 1\n0"), ("sudoku --unique --any", "....\n" * 4)],
)
def test_so_does_one_of_a_puzzle(line, given, caplog):
    printed_by(f"solve {line}", stdin=given)
    assert "has no effect" in caplog.text


def test_so_does_an_object_that_a_table_leaves_out(caplog):
    printed_by("census --soups 5 --store a.db")
    printed_by("report a.db --object block --csv -")
    assert "--object is for " in caplog.text


def test_so_does_a_file_for_what_was_not_found(caplog):
    printed_by("find still-lifes 3 -o none.rle")
    assert "none.rle is not written" in caplog.text


def test_so_does_a_value_that_a_later_one_overrides(caplog):
    assert json_of("run block -g 1 --generations 2 --add block@9,9 --add block@19,19")["generation"] == 2
    assert [message for message in caplog.messages if "is given" in message] == [
        "--generations is given 2 times, and only the last has an effect."
    ]


@pytest.mark.parametrize(
    "line",
    [
        "run glider -g 1 -o a.gif --colours red,blue --cell-size 3 --delay 50 --symbols ab --memory 500 --at 1,1",
        "run --seed a --density 0.3 --board 9x9 -o a.txt --format grid --symbols ab --json",
        "analyze soup:a --symmetry C2_4 --at 1,1 --max-generations 1",
        "run glider --settings s.json --json",
    ],
)
def test_an_option_with_an_effect_gets_none_and_nor_does_a_setting(line, caplog):
    printed_by("settings s.json --seed a --symbols ab --memory 500")
    printed_by(line)
    assert "no effect" not in caplog.text


def test_settings_are_printed_with_json_even_if_they_are_saved():
    assert json_of("settings s.json --seed a")["seed"] == "a"
