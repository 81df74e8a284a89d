"""Each row of the table of refusals in docs/limits.md, tried just past its limit."""

import re
from pathlib import Path

import numpy as np
import pytest
from commands import outcome_of

import lifelab
from lifelab.base import limits

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8")


def pair(apart):
    """Two blocks on a diagonal."""
    return f"2o$2o{apart - 1}${apart}b2o${apart}b2o!"


def doubled(square, level):
    """A macrocell file full of one square of 8x8."""
    return f"[M2]\n{square}\n" + "".join(f"{k} {f'{k - 3} ' * 4}\n" for k in range(4, level + 1))


def with_table(states, lines):
    head = f"n_states:{states}\nneighborhood:Moore\nsymmetries:permute"
    return f"x = 1, y = 1, rule = Large\nA!\n@RULE Large\n@TABLE\n{head}\n{lines}"


# For each row: a command, its input, and the figure that its refusal must give.
REFUSALS = {
    "Soups in a census": [(f"census --soups {10**15 + 1}", "", 10**15)],
    "`--max-generations`": [(f"census --max-generations {10**8 + 1}", "", 10**8)],
    "Threads": [("census --threads 1025", "", 1024)],
    "A seed": [("census --seed " + "a" * 1001, "", 1000)],
    "`--soup-size`": [("census --soup-size 4097x1", "", 4096)],
    "Rules to explore": [("explore --rules -", "Life\n" * 100_001, 100_000)],
    "A board": [("run --board 65536x65537", "", 2**32), (f"run --board {2**20 + 1}x1", "", 2**20)],
    "A board on a GPU": [("census --board 513x512 --device gpu", "", 256)],
    "States of a rule": [("run glider --rule 23/3/257", "", 256), ("run glider --rule R2,C257,S,B1", "", 256)],
    "Larger than Life": [
        ("run glider --rule R501,C2,S,B1", "", 500),
        ("run glider --rule R251,C2,S,B1,NL", "", 250),
        ("run glider --rule R51,C2,S,B1,NG", "", 50),
        ("run glider --rule R2,C2,S,B" + "1," * 10_001, "", 10_000),
    ],
    "A rule file": [("run -", with_table(2, " " * 2**25), 2**25), ("run -", with_table(2, "\n" * 2**19), 2**19)],
    "A table's transitions, with bound variables and symmetries written out": [
        ("run -", with_table(32, "0,1,2,3,4,5,6,7,8,9\n" * 105), 2**22),
        ("run -", with_table(256, "0,1,2,3,4,5,6,7,8,9\n" * 14), 2**19),
    ],
    "A file, after gunzip": [("run huge", "", 2**30), ("solve maze huge", "", 2**30)],
    "A settings file": [("run --settings large", "", 2**20)],
    "Live cells in a file, read or written": [("run -", "200000001o!", 200_000_000)],
    "Coordinates, outside a tree": [
        ("run -", f"#Life 1.06\n{2**62 + 1} 0", 2**62),
        (f"run glider --at {2**62},0", "", 2**62),
    ],
    "Generations to advance": [
        (f"run glider --board 9x9 -g {2**62 + 1}", "", 2**62),
        ("run glider -g 2^4001", "", 4000),
    ],
    "A macrocell file": [("run -", "[M2]\n4097 0 0 0 0", 4096)],
    "A tree whose cells are listed": [
        ("convert - out.rle", doubled("**", 17), 200_000_000),
        ("convert - out.rle", doubled("*$*$*$*$*$*$*$*", 15), 50_000_000),
    ],
    "`--memory`": [("run glider --memory 1025G", "", 2**20)],
    "A box in full: `to_array`, `window`, and plaintext or a grid written": [
        ("convert - out.grid", pair(2**16), 2**31)
    ],
    "The width of plaintext written": [("convert - out.cells", "o18999bo!", 19_000)],
    "An apgcode written": [("convert - out.apg", pair(4095), 4096)],
    "An apgcode read": [("run -", "xs4_" + "3" * 2**20, 2**20)],
    "A picture with `--cell-size`": [("convert glider out.png --cell-size 3000", "", 8192)],
    "`--delay`": [("convert glider out.gif --delay 60001", "", 60_000)],
    "`analyze` and `symmetry`": [("analyze -", f"{2**24 + 1}o!", 2**24), ("symmetry -", pair(2**29), 2**29)],
    "Generations in `symmetry`": [("symmetry -g 100001", "", 100_000)],
    "Points in a sweep": [("sweep --densities 0:1:0.0001", "", 10_000)],
    "`find`: cells of the box times generations": [("find oscillator --box 200x200", "", 65_536)],
    "`find`: a period, or generations back": [
        ("find oscillator --period 257", "", 256),
        ("find predecessor glider -g 257", "", 256),
    ],
    "`find`: cells of a still life": [("find still-lifes 41", "", 40)],
    "`find ship --width`": [("find ship --width 23", "", 22), ("find ship --width 45 --symmetry D2_+", "", 44)],
    "`find --limit`": [("find oscillator --box 3x3 --all --limit 1000001", "", 10**6)],
    "`find collisions`": [
        ("find collisions --gliders 4", "", 3),
        ("find collisions --gliders 3 --within 257", "", 256),
    ],
    "`solve`: the six tasks that walk a grid": [("solve maze", "5000 5001", 25_000_000)],
    "`solve safe-path`": [("solve safe-path", "11 1", 10), ("solve safe-path", "1 1\n1000001", 10**6)],
    "`solve sudoku`": [("solve sudoku", "0 " * 36, 25)],
    "`solve latin`": [("solve latin", "13", 12)],
    "`solve knight`": [("solve knight", "1 201", 200)],
    "`solve queens`": [("solve queens", "33", 32)],
    "`solve tsp`": [("solve tsp", "1001", 1000), ("solve tsp", f"2\n0 1\n{10**9 + 1} 0", 10**9)],
    "`solve --show`, `--animate`": [("solve maze --show", "1001 1", 1000)],
}
IN_PYTHON = {"One of `--starts`", "An array for `lifelab.grid`", "Tiles of a running pattern"}


@pytest.mark.parametrize(
    ("line", "given", "limit"),
    [pytest.param(*case, id=case[0][:40]) for cases in REFUSALS.values() for case in cases],
)
def test_a_command_names_the_limit_and_writes_nothing(line, given, limit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, size in ("huge", 2**30), ("large", 2**20):
        if name in line:
            with Path(name).open("wb") as hollow:
                hollow.truncate(size + 1)
    status, out, err = outcome_of(line, stdin=given)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"{limit:,}" in err
    assert not list(tmp_path.glob("*.*"))


def test_a_box_is_refused_before_it_is_made():
    far = lifelab.Pattern.from_rle(pair(2**16))
    for make in far.to_array, lambda: lifelab.Simulation(far).window(0, 0, 2**16, 2**15 + 1):
        with pytest.raises(lifelab.InputError, match=f"{2**31:,}"):
            make()
    with pytest.raises(lifelab.InputError, match=r"2,147,483,64\d"):
        lifelab.grid.label_regions(np.broadcast_to(True, (2**16, 2**15)))


def test_a_pattern_that_outgrows_its_tiles_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PLANE_TILES", 64)
    with pytest.raises(lifelab.InputError, match="limit of 64 tiles"):
        lifelab.Simulation(lifelab.load("r-pentomino", rule="B2/S"), engine="blocks").advance(2000)


def test_a_pattern_that_outgrows_its_tiles_of_bytes_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "ARRAY_CELLS", 2**20)
    with pytest.raises(lifelab.InputError, match="limit of 1,048,576 cells"):
        lifelab.load("glider", rule="R5,C2,S,B1").advance(2000)


def test_every_row_is_tried():
    table = PAGE.partition("## Refused")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| (.*?) \|", table)[1:]) == REFUSALS.keys() | IN_PYTHON
