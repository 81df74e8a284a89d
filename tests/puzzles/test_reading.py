import re

import numpy as np
import pytest
from modes import both_modes  # noqa: F401

from lifelab import InputError, puzzles
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.tasks import report

NINE = "." * 81
POINTS = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
WEIGHTS = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n"


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize(
    "text",
    [
        "2 3\n1 0 1\n0 1 1\n",
        "2\n3\n101\n0 1 1",
        "\ufeff\r\n 2\t 3 \r\n\r\n 101 \r\n0  1\t1\r\n\r\n",
        "2 3\r101\r011\r",
        '"2","3",""\n"1","0","1"\n"0","1","1"\n',
        "2;3;\n1;0;1\n;;\n0, 1,\N{NO-BREAK SPACE}1\n",
    ],
)
def test_a_grid_may_be_typed_in_many_ways(text):
    assert puzzles.read_grid(text).tolist() == [[1, 0, 1], [0, 1, 1]]


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize(
    ("task", "text", "message"),
    [
        ("maze", "", "line 1: expected the number of rows, found the end"),
        ("maze", "My maze\n1 1\n1", "line 1: expected the number of rows, from 1 to 25,000,000, found 'My'"),
        ("maze", "1\n0\n", "line 2: expected the number of columns, from 1"),
        ("maze", "1 1 1\n", "line 1: expected the end of the line"),
        ("maze", "5000 5001\n", "line 1: a grid of 5,000 by 5,001 is over the limit"),
        ("maze", "2 2\n1 1\n", "line 3: expected row 2 of 2, found the end"),
        ("maze", "2 2\n1\n1 1 1\n", "line 2: expected a row of 2 numbers, found 1"),
        ("maze", "2 2\n11\n\n111\n", "line 4: expected a row of 2 numbers, found 3"),
        ("maze", "1 3\n10 1\n", "line 2: expected a row of 3 numbers, found 2"),
        ("maze", "1 2\n1 1 1\n", "line 2: expected a row of 2 numbers, found 3"),
        ("maze", "2 2\n11\n\n12\n", "line 4: expected 0 or 1, found '2' in column 1"),
        ("maze", "1 2\n1 4294967297\n", "line 2: expected 0 or 1, found '4294967297'"),
        ("maze", "1 2\n1 1.0\n", "line 2: expected a whole number, found '1.0'"),
        ("maze", "1 2\n1 -\n", "line 2: expected a whole number, found '-'"),
        ("maze", "1 2\n1-1\n", "line 2: expected a whole number, found '1-1'"),
        ("maze", "1 1\n\x1b[2J\n", r"found '\x1b[2J'"),
        ("regions", "1 1\n1\n\n1\n", "line 4: expected the end of the input, found '1'"),
        ("colour-path", "1 1\n0\n", "line 2: expected a whole number from 1 to 4"),
        ("minesweeper", "1 2\n00\n0 0\n", "line 2: expected a row of 2 numbers, found 1"),
        ("minesweeper", "2 2\n-1 1\n1 2\n0 1\n", "line 3: expected 1, the number of mines around the cell, found '2'"),
        ("minesweeper", "1 2\n0 0\n1 0\n", "line 3: expected the row to open, from 0 to 0, found '1'"),
        ("safe-path", "11 1\n", "line 1: expected the number of rows, from 1 to 10"),
        ("safe-path", "1 1\n1000001\n", "line 2: expected a whole number from 0 to 1,000,000"),
        ("latin", "2\n00\n03\n", "line 3: expected a whole number from 0 to 2, found '3'"),
        ("latin", "10\n" + "0000000000\n" * 10, "line 2: expected a row of 10 numbers, found 1"),
        ("knight", "5 201\n", "line 1: expected the number of columns, from 1 to 200"),
        ("queens", "33\n", "line 1: expected the number of queens, from 1 to 32"),
        ("sudoku", "# only this\n", "expected a Sudoku"),
        ("sudoku", "12345\n", "line 1: expected a row of 4, 9, 16 or 25 cells"),
        ("sudoku", "....\n....\n....\n", "line 4: expected row 4 of 4"),
        ("sudoku", "....\n..5.\n", "line 2: expected a number from 0 to 4, found '5'"),
        ("sudoku", "....\n" * 5, "line 6: expected row 2 of 4"),
        ("sudoku", ("." * 16 + "\n") * 16, "line 1: expected spaces between the numbers"),
        ("sudoku", f"{NINE}\n#\n{NINE[1:]}\n", "line 3: expected a puzzle of 81 cells, found 80"),
        ("sudoku", f"{NINE}\n.x{NINE[2:]}\n", "line 2: expected a digit or '.', found 'x'"),
        ("tsp", "2\n0 1\n-1 0\n", "line 3: expected a whole number from 0 to 1,000,000,000, found '-1'"),
        ("tsp", "NAME: x\n", "line 2: expected TSPLIB's keyword DIMENSION"),
        ("tsp", "TYPE: CVRP\n", "line 1: expected TYPE TSP or ATSP"),
        ("tsp", "DIMENSION: 1001\n", "line 1: expected a DIMENSION from 1 to 1,000"),
        ("tsp", "DIMENSION: 3\nEDGE_WEIGHT_TYPE: XRAY1\n", "line 2: expected EDGE_WEIGHT_TYPE EUC_2D"),
        ("tsp", POINTS + "1 0 0\n3 1 1\nEOF\n", "line 6: expected city 2 of 3"),
        ("tsp", POINTS + "1 0 0\n1 1 1\n", "line 5: expected each city from 1 to 3 once"),
        ("tsp", POINTS + "1 0,5 0,5\n", "line 4: expected a city's number and two coordinates"),
        ("tsp", POINTS + "1 0 0\n2 0 0\n3 0 1e300\n", "line 6: city 3 is more than 1,000,000,000 from city 1"),
        ("tsp", WEIGHTS + "1 2\n", "line 6: expected the 3 distances"),
        ("tsp", WEIGHTS + "1 2\n2.5\n", "line 6: expected a whole number"),
        ("tsp", WEIGHTS + "1 2 3\nEOF\n4\n", "line 7: expected the end of the input"),
    ],
)
def test_a_fault_gets_its_line_and_cause(task, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        report(task, text, Options())


@pytest.mark.parametrize(
    "text",
    [
        "1..4\n.2..\n..3.\n....",
        "1 0 0 4\n0 2 0 0\n\n. . 3 .\n0000\n",
        "# title\n1. | .4\n.2 | ..\n---+---\n.. 3.\n.. ..",
    ],
)
def test_a_sudoku_may_be_typed_in_many_ways(text):
    assert puzzles.read_sudokus(text).tolist() == [[[1, 0, 0, 4], [0, 2, 0, 0], [0, 0, 3, 0], [0, 0, 0, 0]]]


@pytest.mark.parametrize(
    ("layout", "weights"),
    [
        ("FULL_MATRIX", "9999999999 1 2 3\n1 0 4 5 2 4 0 6\n3 5 6 0"),
        ("UPPER_ROW", "1 2 3 4 5 6"),
        ("LOWER_COL", "1 2 3 4 5 6"),
        ("LOWER_ROW", "1 2 4 3 5 6"),
        ("UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
        ("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ],
)
def test_every_layout_gives_the_same_matrix(layout, weights):
    text = WEIGHTS.replace("3", "4").replace("UPPER_ROW", layout).lower().replace(":", " :") + weights
    assert puzzles.read_tsplib(text).distances.tolist() == [[0, 1, 2, 3], [1, 0, 4, 5], [2, 4, 0, 6], [3, 5, 6, 0]]


@pytest.mark.parametrize(
    ("kind", "points", "expected"),
    [
        ("EUC_2D", "1 0 0\n3 0 2.4e0\n2 2.5 0", [3, 2]),
        ("CEIL_2D", "1 0 0\n2 3 4\n3 0 2.1", [5, 3]),
        ("ATT", "1 0 0\n2 30 10\n3 0 10", [10, 4]),
        # A degree is 111.3 km. 0.55 is 55 minutes, and -0.55 the same on the other side.
        ("GEO", "1 0 0\n2 0.55 0\n3 -0.55 0", [103, 103]),
    ],
)
def test_distances_are_rounded_as_tsplib_does(kind, points, expected):
    distances = puzzles.read_tsplib(POINTS.replace("EUC_2D", kind) + points).distances
    assert distances[0, 1:].tolist() == expected
    np.testing.assert_array_equal(distances, distances.T)


@pytest.mark.parametrize("separator", ",;\t")
def test_a_sudoku_from_a_spreadsheet_may_have_empty_cells(separator):
    text = '\ufeff,2,,\r\n,,,\r\n3,"",0,4\r\n,,,1\r\n'.replace(",", separator)
    assert puzzles.read_sudokus(text).tolist() == [[[0, 2, 0, 0], [0, 0, 0, 0], [3, 0, 0, 4], [0, 0, 0, 1]]]
