import io
import json

import numpy as np
import pytest

import lifelab
from lifelab import Board, InputError, Pattern, Simulation

CELLS = np.array([[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 0, 0], [0, 1, 1, 1, 0, 0], [0, 0, 0, 0, 0, 0]])


def drawn(live="1", dead="0", between=""):
    return "".join(between.join(live if cell else dead for cell in row) + "\n" for row in CELLS)


def saved_by_numpy():
    np.savetxt(text := io.StringIO(), CELLS)
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(*symbols) for symbols in ["10", "* ", "*.", "*-", "*_", "*0", "+-", "0.", "0 ", "1 ", "#.", "█ "]),
        *(drawn(between=between) for between in [" ", ",", "\t", ";", ", "]),
        drawn('"1"', '"0"', ","),
        drawn("TRUE", "FALSE", ";"),
        drawn(between=",").replace("\n", ",\n") + ",,,,,\n",
        drawn(between=",").replace("\n", "\n \n,,,,,\n"),
        drawn("1", "", "\t"),
        "Report,,,,,\n" + drawn(between=","),
        drawn("1E+00", "0E+00", ","),
        "```text\n" + drawn() + "```\n",
        saved_by_numpy(),
        "\n\n" + drawn().replace("\n", "\r\n") + "\n\n",
        drawn().replace("\n", " \n"),
        drawn().replace("\n", " \n", 1),
        "My glider\n\n" + drawn("*", "."),
        "# made by NumPy\n" + drawn(between=" "),
        json.dumps(CELLS.tolist()),
        json.dumps({"Cells": CELLS.astype(bool).tolist()}, indent=1),
        json.dumps({"name": "glider", "pattern": drawn("*", ".").split()}),
    ],
)
def test_a_small_grid_is_a_figure(text, file_of, caplog):
    assert lifelab.load(file_of(text)) == Pattern.from_array(CELLS)
    assert "a figure on the plane" in caplog.text


@pytest.mark.parametrize(
    ("above", "below", "generation"),
    [
        ("6 5\n", "", 0),
        ("5\n6\n1\n", "", 0),
        ("6x5\n\n", "", 0),
        ("6 5 1 0,5\n", "", 0),
        ("60 50 10 0.5\n", "", 0),
        ("Width: 6, Height: 5\n", "", 0),
        ("rows=5\ncolumns=6\n", "generation 12\n", 12),
        ("", "cellSize=1\nGen:7", 7),
        ("", "101", 101),
    ],
)
@pytest.mark.parametrize("symbols", ["10", "* ", ("1", "0", " ")])
def test_a_grid_with_numbers_is_a_board(above, below, generation, symbols, file_of, caplog):
    simulation = Simulation.open(file_of(above + drawn(*symbols) + below))
    assert (simulation.snapshot(), simulation.generation) == (Board.from_array(CELLS), generation)
    assert "6x5 torus" in caplog.text


def test_a_flattened_grid_is_folded(file_of):
    assert lifelab.load(file_of("6 5\n" + drawn().replace("\n", ""))) == Board.from_array(CELLS)


@pytest.mark.parametrize(("text", "population"), [("1\n1\n1", 3), ("10\n111\n010", 5), ("0  0\n 00", 4), ("***", 3)])
def test_a_short_figure_keeps_rows_that_look_like_numbers(text, population, file_of):
    figure = lifelab.load(file_of(text))
    assert (type(figure), figure.population) == (Pattern, population)


@pytest.mark.parametrize(
    ("width", "height", "kind"), [(20, 20, Board), (27, 15, Board), (19, 20, Pattern), (99, 14, Pattern)]
)
def test_a_large_rectangle_is_a_board(width, height, kind, file_of):
    assert type(lifelab.load(file_of(("1" + "0" * (width - 1) + "\n") * height))) is kind


def test_options_override_the_guess(file_of, caplog):
    assert lifelab.load(file_of(drawn()), edges="dead") == Board.from_array(CELLS, edges="dead")
    assert lifelab.load(file_of("6 5\n" + drawn()), edges="plane") == Pattern.from_array(CELLS)
    assert "taken for" not in caplog.text


def test_unusual_symbols_are_written_and_read_when_named(tmp_path):
    Board.from_array(CELLS).save(path := tmp_path / "board.txt", symbols="■□")
    assert path.read_text("utf-8") == drawn("■", "□")
    assert lifelab.load(path, symbols="■□") == Pattern.from_array(CELLS)


def test_a_board_of_one_row_reads_back(tmp_path):
    board = Board.from_array([[0, 1, 1, 0]])
    board.save(tmp_path / "board.grid")
    assert lifelab.load(tmp_path / "board.grid") == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 5\n" + drawn(), "says 7x5, but its grid is 6x5"),
        ("0011000110", "line 1.*flattened"),
        ("0.1 17\n0.2 39\n", "table of numbers"),
        ("..*.\n.*x.\n.**.\n*..*\n", "line 2.*'x'"),
        ("0,1,0\n1,2,1\n0,1,1\n1,1,0\n", "line 2.*'2'"),
        (drawn() + "100200", "line 6.*'2'"),
        ("000200\n" + drawn(), "line 1.*'2'"),
        ("#DIV/0!" + drawn(between=",")[1:], "line 1.*'#DIV/0!'"),
        (drawn("x", "~"), "which of .* is alive"),
        ("Dear all,\n-------\n", "not a pattern"),
        ("[[0, 1],\n[1, 0]", "line 2.*JSON"),
        ("[[0, 2]]", "found '2'"),
        ("[" * 100_000, "nested too deeply"),
        ('{"width": 50}', "--settings"),
        ('[{"Name": "a", "Width": 2, "Height": 2, "Cells": "*** *"}]', "template 'a'.*do not fill 2x2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_grid_gets_its_cause(text, cause, file_of):
    with pytest.raises(InputError, match=f"given: .*{cause}"):
        lifelab.load(file_of(text))


def test_templates_are_flat_or_in_rows_under_any_key(file_of):
    templates = [
        {
            "Name": "flat",
            "Width": 6,
            "Height": 5,
            "About": "The smallest ship",
            "Image": drawn("*", " ").replace("\n", ""),
        },
        {"label": "numbers", "width": "6", "value": CELLS.ravel().tolist()},
        {"Identifier": "rows", "Shape": CELLS.tolist()},
        {"Name": "rows", "Shape": drawn().split()},
    ]
    path, glider = file_of(json.dumps(templates)), Pattern.from_array(CELLS)
    assert lifelab.load_templates(path) == dict.fromkeys(["flat", "numbers", "rows", "rows (4)"], glider)
    assert lifelab.load(f"{path}#Numbers") == glider
    with pytest.raises(InputError, match=r"#NAME.*'flat', 'numbers'"):
        lifelab.load(path)


def test_the_lab_samples(samples):
    for path, expected in samples("lab").items():
        if "error" in expected:
            with pytest.raises(InputError, match=path.name):
                lifelab.load_settings(path) if "settings" in path.name else lifelab.load(path)
        elif "settings" in expected:
            assert lifelab.load_settings(path) == lifelab.Settings(**expected["settings"])
        elif "templates" in expected:
            found = {name: Simulation(figure).to_dict() for name, figure in lifelab.load_templates(path).items()}
            assert found == {name: found[name] | facts for name, facts in expected["templates"].items()}
        else:
            found = Simulation.open(path).to_dict()
            assert found == found | {"board": None, "generation": 0} | expected, path
