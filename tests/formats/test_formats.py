import gzip
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import at_origin, cells_of_rle, turned

import lifelab
from lifelab import Board, InputError, Pattern, Simulation
from lifelab.formats import life106

GLIDER = Pattern.from_rle("bo$2bo$3o!")
GLIDERS = {
    "cells": "!Name: glider\n.O\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D A glider\n#N\n#P 0 0\n.*\n#P 0 1\n..*\n***\n",
    "1.06": "#Life 1.06\n2 2\n1 0\n2\t1\n0 2\n1 2\n1 0\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2\n#L .A$3A\n",
}
HABITS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "mac": lambda text: text.replace("\n", "\r").rstrip().encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "indented": lambda text: ("\n\n  " + text.replace("\n", " \n  ")).encode(),
    "titled": lambda text: f"My caf\xe9 glider\n\n{text}\n\n".encode("latin-1"),
    "lower case": lambda text: text.lower().replace("a$", "A$").replace("3a", "3A").encode(),
}
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
cell_sets = st.sets(st.tuples(st.integers(-80, 80), st.integers(-40, 40)), max_size=100)


def shape_of(field):
    cells = set((field.to_pattern() if isinstance(field, Board) else field).cells())
    return at_origin(cells) if cells else cells


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("format", GLIDERS)
def test_every_format_as_people_save_it(format, habit, file_of):
    assert lifelab.load(file_of(HABITS[habit](GLIDERS[format]))) == GLIDER


def test_plaintext_has_empty_rows_but_no_rows_of_comment(file_of):
    assert list(lifelab.load(file_of("!\n\n*\n!aside\n\n.O\n")).cells()) == [(0, 0), (1, 2)]


def test_life_105_skips_empty_lines_and_puts_survival_first(file_of):
    pattern = lifelab.load(file_of("#Life 1.05\n#R 23/36\n#P -33 -4\n*\n\n.\n.*\n#P\n*\n"))
    assert pattern == Pattern.from_cells([(-33, -4), (-32, -2), (0, 0)], rule="B36/S23")


def test_life_106_keeps_far_coordinates_across_pieces(file_of, monkeypatch):
    monkeypatch.setattr(life106, "_PIECE", 5)
    path = file_of(f"#Life 1.06\n#R 23/36\n{2**62} -{2**62}\n\n+3,4 # aside\n-5000000000 0")
    assert lifelab.load(path) == Pattern.from_cells([(2**62, -(2**62)), (3, 4), (-5 * 10**9, 0)], rule="HighLife")


def test_mcell_centres_by_rounding_up(file_of):
    board = lifelab.load(file_of("#MCell 4.20\n#GAME Generations\n#RULE 23/3/2\n#BOARD 7x4\n#L AA\n"))
    assert (board.edges, np.argwhere(board.to_array()).tolist()) == ("dead", [[2, 3], [2, 4]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("!Name: a\n.O\n!b\n.X\n", "line 4.*'X'"),
        ("!Name: a\n", "line 1.*rows of cells"),
        ("#Life 1.05\n#P 1\n*\n", "line 2.*two whole numbers"),
        ("#Life 1.05\n#P 1 1\n*\n+\n", "line 4.*'\\+'"),
        ("#Life 1.05\n#D cut", "line 2.*the end"),
        ("#Life 1.06\n1 2\n3", "line 3.*two whole numbers"),
        ("#Life 1.06\n1 2 3\n", "line 2"),
        ("#Life 1.06\n1.5 2\n", "line 2"),
        ("#Life 1.06\n1-2\n", "line 2"),
        (f"#Life 1.06\n1 {2**62 + 1}\n", "line 2.*within"),
        (f"#Life 1.06\n{10**30} 1\n", "line 2.*within"),
        ("#MCell 4\n#GAME Rules table\n#L A", "'Rules table' is not supported"),
        ("#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L AD", "line 4.*4 states.*'D'"),
        ("#MCell 4\n#GAME Life\n#L A$3", "line 3.*cut off"),
        ("#MCell 4\n#GAME Life\n#BOARD 2x2\n#L 3A", "does not fit"),
        ("xs4_3", "4 cells but has 2"),
        ("xs4_33\nxp2_7\n", "one whole apgcode"),
        ("!Name: a\nX.\n!b\n.O\n", "line 2.*'X'"),
        ("xp2_7y", "whole apgcode"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        ("@RULE WireWorld\n", "a rule file, not a pattern"),
        (b"PK\x03\x04", "zip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("local g = golly()\ng.show('hello')\n", "not a pattern"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause(content, cause, file_of):
    with pytest.raises(InputError, match=f"given: .*{cause}"):
        lifelab.load(file_of(content))


@settings(max_examples=300)
@given(
    st.sampled_from([*GLIDERS.values(), "x = 3, y = 3\nbo$2bo$3o!", "3 2\n010\n111", "[[0,1],[1,1]]", "xq4_153"]),
    st.integers(0, 60),
    st.integers(0, 9),
    st.text('\n #!$019.*Oo,[]{}":-x=\xe9', max_size=4),
)
def test_no_damage_gives_any_error_but_an_input_error(tmp_path, text, start, length, insert):
    (tmp_path / "file").write_text(text[:start] + insert + text[start + length :], "utf-8")
    try:
        assert lifelab.load(tmp_path / "file").population >= 0
    except InputError as error:
        assert str(error).startswith(str(tmp_path))


@pytest.mark.parametrize("name", ["p.rle", "p.lif", "p.106", "p.LIF.gz"])
@settings(max_examples=15)
@given(cell_sets, st.sampled_from(["B3/S23", "B2/S", "B/S014"]), st.sampled_from([None, "torus", "dead"]))
def test_these_formats_keep_rule_universe_and_position(name, tmp_path, cells, rule, edges):
    field = Pattern.from_cells(cells, rule=rule)
    field = Board.empty(170, 91, edges=edges, rule=rule).place(field, (1, 3)) if edges else field
    field.save(tmp_path / name)
    assert lifelab.load(tmp_path / name) == field


@pytest.mark.parametrize("name", ["p.cells", "p.grid", "p.csv", "p.json"])
@settings(max_examples=25)
@given(cell_sets | st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3))))
def test_the_others_keep_the_shape(name, tmp_path, cells):
    Pattern.from_cells(cells).save(tmp_path / name)
    assert shape_of(lifelab.load(tmp_path / name)) == shape_of(Pattern.from_cells(cells))


def test_what_a_format_drops_is_told(tmp_path, caplog):
    Simulation(Board.empty(3, 3, rule="Seeds"), generation=5).save(tmp_path / "p.cells")
    GLIDER.moved(2**31, 0).save(tmp_path / "p.rle")
    assert "does not keep the rule or the edges or the generation" in caplog.text
    assert "Golly needs it as .mc" in caplog.text


def test_notes_travel_between_formats(file_of, tmp_path):
    path = file_of("#N Name\n#O Someone\n#C One \x1b[2J\n#C Two\nx = 1, y = 1\no!")
    for name in "a.cells", "b.lif", "c.rle":
        Simulation.open(path).save(path := tmp_path / name)
    assert path.read_text().startswith("#N Name\n#O Someone\n#C One  [2J\n#C Two\n")


def test_an_apgcode_is_canonical_in_any_orientation(answers, tmp_path):
    for number, row in enumerate(answers("objects.csv")):
        Pattern.from_cells(turned(cells_of_rle(row["rle"]), number % 8)).advance(number).save(tmp_path / "p.apg")
        assert (tmp_path / "p.apg").read_text() == row["code"] + "\n"


def test_an_apgcode_reads_back(tmp_path):
    lifelab.load("xp30_w33z8kqrqk8zzzw33").advance(7).rotated().save(tmp_path / "p", format="apgcode")
    assert (tmp_path / "p").read_text() == "xp30_w33z8kqrqk8zzzw33\n"
    assert lifelab.load(tmp_path / "p") == lifelab.load("XP30_W33Z8KQRQK8ZZZW33")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("p.apg", {}, "does not come back"),
        ("p.cells", {}, "limit of 19,000"),
        ("p.grid", {"symbols": "**"}, "two different"),
        ("p.png", {}, "lifelab.draw"),
        ("p.rle", {"format": "doc"}, "'doc'"),
    ],
)
def test_a_refused_save_leaves_the_old_file(name, options, cause, file_of, tmp_path):
    path, far = file_of("old", name), 5 if name == "p.apg" else 20_000
    with pytest.raises(InputError, match=cause):
        Pattern.from_cells([(0, 0), (far, 0)]).save(path, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["p.rle", "p.cells", "p.lif", "p.106", "p.rle.gz"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S23:T91,40", "B36/S23:P90,41"])
def test_golly_reads_what_is_written(name, rule, bgolly, file_of, tmp_path):
    body = Board.random(70, 30, density=0.3, seed=1).to_pattern().to_rle()
    simulation = Simulation.open(file_of(f"#C {'bo' * 15_000}\n{body}"), rule=rule, at="0,9")
    simulation.advance(5)
    simulation.save(tmp_path / name)
    first, more = 5 if "rle" in name else 0, 0 if name == "p.cells" else 40
    generation, golly_rule, golly_body = bgolly(tmp_path / name, first + more)
    simulation.advance(more)
    assert (generation, at_origin(cells_of_rle(golly_body))) == (first, shape_of(simulation.snapshot()))
    assert golly_rule == ("B3/S23" if name == "p.cells" else rule)


# The samples' own list expects these to be refused. The figures are bgolly's.
SAMPLES_OF_OTHER_FAMILIES = {
    "larger-than-life.rle": {"population": 50, "generations": 10, "population_after": 115},
    "rule-table.rle": {"population": 6, "generations": 10, "population_after": 6},
}


def test_the_sample_files(samples):
    for path, expected in samples("patterns").items():
        if path.name in SAMPLES_OF_OTHER_FAMILIES:
            assert_runs_as_expected(path, SAMPLES_OF_OTHER_FAMILIES[path.name])
        elif "error" in expected:
            with pytest.raises(InputError, match=f"{path.name}: "):
                lifelab.load(path)
        else:
            assert_runs_as_expected(path, expected)


def test_gollys_own_patterns(answers):
    if not GOLLY_PATTERNS.exists():
        pytest.skip("Golly's patterns are not installed")
    for row in answers("golly-patterns.csv"):
        assert_runs_as_expected(GOLLY_PATTERNS / row["path"], row)


def assert_runs_as_expected(path, expected):
    simulation = Simulation.open(path)
    found = simulation.to_dict()
    simulation.advance(int(expected.get("generations", 0)))
    found["population_after"] = simulation.population
    keys = expected.keys() & {"population", "width", "height", "population_after"}
    assert {key: found[key] for key in keys} == {key: int(expected[key]) for key in keys}, path


@pytest.mark.parametrize(
    ("rule", "line"),
    [("B36/S23", "#RULE 23/36"), ("Bosco", "#RULE R5,C2,M0,S33..57,B34..45,NM"), ("WireWorld", "#GOLLY WireWorld")],
)
def test_mcell_keeps_the_rule_and_the_board(rule, line, tmp_path):
    board = lifelab.Board.from_array([[1, 0, 1], [1, 1, 0]], rule=rule, edges="dead")
    board.save(tmp_path / "b.mcl")
    assert line in (tmp_path / "b.mcl").read_text().splitlines()
    assert lifelab.load(tmp_path / "b.mcl") == board
