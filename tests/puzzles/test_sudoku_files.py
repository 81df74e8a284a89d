"""Sudokus as collections, spreadsheets and magazines give them."""

import io
import re

import numpy as np
import pytest
from commands import json_of

from lifelab import InputError, puzzles


def puzzle(box, shift=0):
    """A valid square with every third cell empty, and one row wholly so."""
    side = box * box
    row, column = np.indices((side, side))
    solved = (box * row + row // box + column + shift) % side + 1
    return np.where(((row + 2 * column) % 3 == 0) | (row == 2), 0, solved)


def drawn(grid, between="", symbols="0123456789"):
    return "".join(between.join(symbols[cell] for cell in row) + "\n" for row in grid)


def saved_by_numpy(grid, **options):
    np.savetxt(text := io.StringIO(), grid, **options)
    return text.getvalue()


FIRST, SECOND, LARGE = puzzle(3), puzzle(3, shift=4), puzzle(4)
ONE, TWO = (drawn(grid).replace("\n", "") for grid in (FIRST, SECOND))
SOLVED = drawn(puzzles.sudoku(FIRST)).replace("\n", "")
BLANKS = ["", *"123456789"]


@pytest.mark.parametrize(
    "text",
    [
        f"254b010c4759 {ONE}  1.2\n88da6b4013ef {TWO}  2.3\n",
        f"1,{ONE},easy\n2,{TWO},hard\n",
        f'"{ONE}";"9,5"\r\n"{TWO}";"3"\r\n\x1a',
        f"{ONE} # first\n{TWO}\tED=11.9/1.2/1.2\n",
        f"a:{ONE}\nb|{TWO}|\n",
        f"quizzes,solutions\n{ONE},{SOLVED}\n{SOLVED},{TWO}\n",
        f"2\n{ONE}\n{TWO}\n",
        f"Easy\n{ONE}\nHard\n{TWO}\n",
        f"Grid 01\n{drawn(FIRST)}Grid 02\n{drawn(SECOND)}",
        f"No. 1\n{drawn(FIRST, ' ')}\n2)\n{drawn(SECOND, ' ')}Good luck\n",
        f"{drawn(FIRST)}=========\n{drawn(SECOND)}",
        f"{drawn(FIRST, ',')},,,,,,,,\n{drawn(SECOND, ',')}",
        f"Monday,,,,,,,,\n{drawn(FIRST, ',', BLANKS)}Tuesday,,,,,,,,\n{drawn(SECOND, ',', BLANKS)}",
    ],
    ids=range(13),
)
def test_a_file_may_hold_several(text):
    assert puzzles.read_sudokus(text).tolist() == [FIRST.tolist(), SECOND.tolist()]
    assert json_of("solve sudoku", stdin=text)["answers"] == puzzles.sudokus([FIRST, SECOND]).tolist()


@pytest.mark.parametrize(
    "text",
    [
        saved_by_numpy(FIRST),
        saved_by_numpy(FIRST, delimiter=",", header="made by NumPy"),
        saved_by_numpy(FIRST, fmt="%.1f", delimiter=";"),
        saved_by_numpy(FIRST, fmt="%.1f"),
        saved_by_numpy(FIRST, fmt='"%d"', delimiter=", "),
        drawn(FIRST, ",", ["", *(f"{digit}.0" for digit in range(1, 10))]),
        drawn(FIRST, ",").replace("\n", ",\n") + ",,,,,,,,,\n",
        drawn(FIRST, ",").replace("\n", "\n,,,,,,,,\n"),
        drawn(FIRST, ",", BLANKS).replace("\n", ",\n") + ",,,,,,,,,\n",
        "sep=;\n" + drawn(FIRST, ";", BLANKS),
        "Sudoku of the day,,,,,,,,\n,,,,,,,,\n" + drawn(FIRST, ",", BLANKS),
        "A,B,C,D,E,F,G,H,I\n" + drawn(FIRST, ","),
        "A,B,C,D,E,F,G,H,I\n" + drawn(FIRST, ",", BLANKS),
        "\t" + drawn(FIRST, "\t\t").replace("\n", "\n\t"),
        f"```\n{drawn(FIRST)}```",
    ],
    ids=range(15),
)
def test_a_grid_as_programs_save_it(text):
    assert puzzles.read_sudokus(text).tolist() == [FIRST.tolist()]


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize(
    "symbols",
    [".123456789ABCDEFG", "0123456789abcdefg", ".ABCDEFGHIJKLMNOP", ".123456789ABCDEF0", "0ABCDEFGHIJKLMNOP"],
)
def test_a_large_grid_may_be_in_letters(symbols, between):
    assert puzzles.read_sudokus("Hexadoku 1\n" + drawn(LARGE, between, symbols)).tolist() == [LARGE.tolist()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"a {ONE} 1.2\nb {TWO[1:]} 2.3\n", "line 2: expected a puzzle of 81 cells, found 80"),
        (f"{ONE[1:]},{SOLVED}\n", "line 1: expected a puzzle of 81 cells, found 80"),
        (f"{ONE}\nsecond {TWO[:30]}\n", "line 2: expected a puzzle of 81 cells, found 30"),
        (f"{ONE},{TWO}\n", "line 1: expected one puzzle on the line, found 2"),
        (f"Grid 01\n{drawn(FIRST[:8])}Grid 02\n{drawn(SECOND)}", "line 10: expected a number or '.', found 'Grid 02'"),
        (drawn(FIRST) + drawn(SECOND, "", "x123456789"), "line 10: expected a number or '.', found 'x'"),
        (drawn(FIRST) + drawn(puzzle(2)), "line 10: expected a row of 9 cells, found 4"),
        (drawn(LARGE, "", ".123456789ABCDEFH"), "from 0 to 16, found 'H'"),
        (drawn(LARGE, "", ".123456789ABCDEFG")[1:], "line 1: expected a row of 16 or 25 cells, found 15"),
        (drawn(FIRST, ",").replace("2", "2.5"), "line 1: expected a number or '.', found '2.5'"),
        ("#x\n" + drawn(FIRST, ",").replace("2", "error", 1), "line 2: expected a number or '.', found 'error'"),
        (drawn(FIRST, ",", BLANKS).replace("2", "error", 1), "line 1: expected a number or '.', found 'error'"),
        (drawn(FIRST, ",", ["#N/A", *"123456789"]), "line 1: expected a number or '.', found '#N/A'"),
        ("Dear all\n", "line 1: expected a Sudoku"),
    ],
    ids=range(14),
)
def test_a_slip_is_never_taken_for_a_title(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        puzzles.read_sudokus(text)
