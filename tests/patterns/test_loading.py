import numpy as np
import pytest
from reference import turned

import lifelab
from lifelab import Board, Cell, InputError, Pattern

GLIDER = Pattern.from_rle("bo$2bo$3o!")


def corner_on(board):
    return board.to_pattern().corner


@pytest.mark.parametrize("name", ["glider", "Glider", "xq4_153"])
def test_a_name_or_a_code_opens_its_pattern(name):
    assert lifelab.load(name).population == 5


def test_a_file_comes_before_a_name(file_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file_of("3o!", "glider")
    (tmp_path / "block").mkdir()
    assert (lifelab.load("glider").population, lifelab.load("block").population) == (3, 4)


def test_a_soup_is_that_of_its_census():
    board = Board.random(30, 20, density=0.3, seed="a7", edges="dead", rule="B36/S23")
    assert lifelab.load("soup:a7", board="30x20", density=0.3, edges="dead", rule="B36/S23") == board
    assert lifelab.load("soup:a7", density=0.3, rule="B36/S23:P30,20") == board
    assert lifelab.load("soup:a7", board="30x20", density=0.3, edges="plane", rule="B36/S23") == board.to_pattern()
    assert lifelab.load("soup:a7", symmetry="D8_1") == lifelab.soup("a7", symmetry="D8_1")


def test_a_figure_is_centred_or_placed():
    assert corner_on(lifelab.load("glider", board="10x7")) == (4, 2)
    assert corner_on(lifelab.load("glider", board="10x7", at="7,0")) == (7, 0)
    assert lifelab.load("glider", at=(-5, 9)) == GLIDER.moved(-5, 9)
    assert lifelab.load("glider", board="10x7") == Board.empty(10, 7).place(GLIDER)


@pytest.mark.parametrize("position", ["", "#CXRLE Pos=-4,-3\n"])
def test_flags_place_a_file_as_a_suffix_does(position, file_of):
    text = position + "x = 5, y = 4, rule = B3/S23{}\nbo$2bo$3o!"
    with_suffix = lifelab.load(file_of(text.format(":P10,7")))
    assert lifelab.load(file_of(text.format("")), board="10x7", edges="dead") == with_suffix


@pytest.mark.parametrize("text", ["#CXRLE Pos=900,0\nx = 3, y = 3\nbo$2bo$3o!", "x = 900, y = 900\nbo$2bo$3o!"])
def test_a_figure_that_would_miss_the_board_is_centred(text, file_of):
    assert corner_on(lifelab.load(file_of(text), board="10x7")) == (4, 2)


def test_overriding_a_file_is_told(file_of, caplog):
    path = file_of("x = 3, y = 3, rule = 23/36:T9,9\nbo$2bo$3o!")
    lifelab.load(path, rule="HighLife", board="9x9")
    assert "is for" not in caplog.text
    assert lifelab.load(path, rule="Life", edges="plane") == GLIDER.moved(-1, -1)
    assert "is for a 9x9 torus" in caplog.text
    assert "is for the rule '23/36'" in caplog.text


def test_figures_are_combined():
    block = lifelab.load("block")
    assert lifelab.load("glider", add=["block@10,-4", "block@20,0"]) == GLIDER | block.moved(10, -4) | block.moved(
        20, 0
    )
    corners = lifelab.load("glider", board="9x9", add=["block@8,8"])
    assert (corners.population, [corners[x, y].alive for x in (0, 8) for y in (0, 8)]) == (9, [True] * 4)


def test_a_pattern_turns_clockwise_about_its_corner():
    hook = Pattern.from_array([[1, 1, 1], [1, 0, 0]]).moved(4, -7)
    for turns in range(-1, 5):
        assert hook.rotated(turns) == Pattern.from_array(np.rot90(hook.to_array(), -turns)).moved(4, -7)
    assert hook.flipped() == Pattern.from_cells(turned(hook.cells(), 1)).moved(4, -7)
    assert (hook[4, -6], hook[5, -6].alive, hook[10**30, 0].alive) == (Cell(4, -6, True), False, False)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("glidr", {}, "Did you mean 'glider'"),
        ("glider.rle", {}, "cannot read glider.rle"),
        ("glider", {"board": "2x9"}, "3x3 does not fit on a board of 2x9"),
        ("glider", {"board": "9x9", "edges": "dead", "at": "7,0"}, "corner at 7,0"),
        ("glider", {"board": "9x9", "edges": "dead", "add": ["block@-1,0"]}, "block@-1,0: .*does not fit"),
        ("glider", {"edges": "torus"}, "--board"),
        ("glider", {"edges": "moebius"}, "torus, dead, plane, klein"),
        ("glider", {"edges": "tube"}, "suffix"),
        ("glider", {"at": "left"}, "X,Y"),
        ("glider", {"at": (2**62, 0)}, "limit"),
        ("glider", {"board": "9x8", "edges": "sphere"}, "must be square"),
        ("glider", {"rule": "B3/S23:P0,2"}, "does not fit on a strip 2 cells high"),
        ("soup:a", {"edges": "dead"}, "--board"),
        ("soup:a", {"board": "9x9", "symmetry": "D8_1"}, "on the plane"),
    ],
)
def test_a_bad_request_gets_its_cause(source, options, cause):
    with pytest.raises(InputError, match=cause):
        lifelab.load(source, **options)
