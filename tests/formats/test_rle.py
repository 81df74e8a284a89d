import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import lifelab
from lifelab import Board, InputError, Pattern
from lifelab.formats import scanning

GLIDER = Pattern.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
CLEAN = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\n\n    ").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.upper().encode(),
        f"My first glider!\n{CLEAN}".encode(),
        f"#C caf\xe9 x = 1!\n{CLEAN}and more words".encode("latin-1"),
        b"x=3,y=3\nbob$2bo$3o",
        b"x = 2000000000, y = 2000000000, rule = 23/3\n.A$2.A$3A!",
        b"bo$2bo$3o!",
        b"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        b"x = 3, y = 3, rule = B3/S23:T0,0\nbo$\n#C in the middle!\n2bo$3o!",
        b"[code]\nx = 3, y = 3, rule = Life\n.A$2.A$3A!\n[/code]",
    ],
)
def test_files_as_people_save_them(data, tmp_path):
    path = tmp_path / "\u043f\u043b\u0430\u043d\u0435\u0440.txt"
    path.write_bytes(data)
    assert lifelab.load(path) == GLIDER


def test_counts_may_be_wrapped_and_rows_skipped():
    assert list(Pattern.from_rle("x = 1, y = 1\n1\n1bo3$\n2o!").cells()) == [(11, 0), (0, 3), (1, 3)]


def test_the_rule_comes_from_the_header_a_comment_or_the_caller():
    texts = ["x = 1, y = 1, rule = B36 / S23\no!", "#r 23/36\nx = 1, y = 1\no!"]
    assert {str(Pattern.from_rle(text).rule) for text in texts} == {"B36/S23"}
    assert str(Pattern.from_rle(texts[0], rule="seeds").rule) == "B2/S"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("x = 3, y = 3\nbo$2b", "line 2.*cut off"),
        ("x = 3, y = 3\nbo$2bo$3", "cut off"),
        ("x = 3, y = 3\nbo$\n2bq$3o!", "line 3.*'q'"),
        ("x = 3\n3o!", "line 1.*header"),
        ("<html><body>", "line 1.*web page"),
        ("bo$2bo$3", "cut off"),
        ("x = 5, y = 1, rule = B3/S2", "cut off"),
        ("#N Glider\n#C It was cut", "all comments"),
        ("#CXRLE Gen=-4\nx = 1, y = 1\no!", "line 1.*Gen="),
        ("#C lifelab saved state, version 2\nx = 1, y = 1\no!", "later release"),
        ("x = 3, y = 1, rule = LifeHistory\nA\nBG!", "line 3.*7 states"),
        ("x = 2, y = 1\nAB!", "two states"),
        ("x = 1, y = 1, rule = Nowhere\nBC!", "Nowhere"),
        ("x = 1, y = 1\n2000000000o!", "limit of 200,000,000"),
        ("x = 1, y = 1\n" + "9" * 19 + "bo!", "limit"),
        ("x = 1, y = 1\n" + "9" * 5000 + "bo!", "limit"),
        ("x = 3, y = 1, rule = B3/S23:T2,2\n3o!", "does not fit"),
        ("x = 3, y = 1, rule = B3/S23:K8+1,8\n3o!", "shift must be on its twisted side"),
        ("x = 3, y = 1, rule = B3/S23:C0,8\n3o!", "cross-surface cannot have an infinite side"),
        ("x = 3, y = 1, rule = B3/S23:T8*,8\n3o!", "only a Klein bottle has a star"),
        ("x = 3, y = 1, rule = B3/S23:T8+1,8+1\n3o!", "one side only"),
        ("x = 3, y = 1, rule = B3/S23:Q8\n3o!", "the grid 'Q8' is not supported"),
        ("x = 3, y = 1, rule = /2/3\nA\nBC!", "line 3.*3 states.*'C'"),
        ("x = 3, y = 1, rule = /2/30\npF!", "30 states.*A to pE.*'F'"),
        ("x = 3, y = 1, rule = /2/30\np2A!", "line 2.*'2'"),
        ("x = 3, y = 1, rule = /2/30\nAp!", "after a state's prefix"),
        ("x = 3, y = 1, rule = B3/S23:T70000\n3o!", "limit"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause(text, cause, tmp_path):
    path = tmp_path / "bad.rle"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"bad\.rle: .*{cause}"):
        lifelab.load(path)


@given(st.sets(st.tuples(*[st.integers(-20, 20) | st.integers(-(2**59), 2**59)] * 2), max_size=200))
def test_a_pattern_reads_back(cells):
    pattern = Pattern.from_cells(cells, rule="B36/S23")
    assert Pattern.from_rle(pattern.to_rle()) == pattern
    assert set(pattern.cells()) == cells


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=40)), st.sampled_from(["torus", "dead"]))
def test_a_board_reads_back(cells, edges):
    board = Board.from_array(cells, edges=edges)
    assert Board.from_rle(board.to_rle()) == board


def test_saved_lines_are_short_and_end_with_a_whole_token(tmp_path):
    board = Board.random(300, 20, density=0.03, seed=1)
    board.save(tmp_path / "board.rle")
    _, *lines = (tmp_path / "board.rle").read_text().splitlines()
    assert all(len(line) <= 70 and not line[-1].isdigit() for line in lines)
    assert lifelab.load(tmp_path / "board.rle") == board


def test_a_pattern_is_placed_on_a_board_as_golly_places_it():
    centred = Board.from_rle("x = 3, y = 1, rule = B3/S23:P8,5\n3o!")
    positioned = Board.from_rle("#CXRLE Pos=-4,-2\nx = 3, y = 1, rule = B3/S23:P8,5\n3o!")
    assert np.argwhere(centred.to_array())[0].tolist() == [2, 3]
    assert positioned == Board.from_rle("3o!", size="8x5", edges="dead")


def test_a_long_run_is_held_compactly():
    tracemalloc.start()
    line = Pattern.from_rle("x = 1, y = 1\n20000000o!")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (line.population, line.width) == (20_000_000, 20_000_000)
    assert held < line.population


def test_a_text_longer_than_one_call_of_the_kernel(monkeypatch):
    pattern = Board.random(300, 40, density=0.1, seed=1).to_pattern()
    monkeypatch.setattr(scanning, "_SYMBOLS_PER_CALL", 7)
    assert Pattern.from_rle(pattern.to_rle()) == pattern


def test_a_text_longer_than_one_piece():
    board = Board.random(3000, 2000, seed=1)
    assert Board.from_rle(board.to_rle()) == board
