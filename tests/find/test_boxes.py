import signal
import sys
import threading
from functools import cache
from itertools import product

import numpy as np
import pytest
import reference

from lifelab import Board, InputError, Pattern, Rule, find
from lifelab.find import formula
from lifelab.find.formula import clauses_of
from lifelab.find.speeds import Speed

GLIDER = Pattern.from_rle("bo$2bo$3o!")


@cache
def subsets(width, height):
    cells = list(product(range(width), range(height)))
    return [frozenset(c for bit, c in enumerate(cells) if mask >> bit & 1) for mask in range(1 << len(cells))]


def cycle(cells, rule, longest):
    """The phases of a pattern that comes back, and how far it moves."""
    phases = [set(cells)]
    while len(phases) <= longest and (following := reference.step_plane(phases[-1], rule)):
        if reference.at_origin(following) == reference.at_origin(cells):
            return phases, tuple(np.subtract(min(following), min(cells)).tolist())
        phases.append(following)
    return None


@pytest.mark.parametrize("rule", [*reference.AWKWARD_RULES, "B/S", "B12345678/S012345678"])
def test_the_clauses_allow_just_what_the_rule_does(rule):
    birth, survival = reference.counts_of(rule)
    cases = np.array(list(product([False, True], repeat=10)))
    allowed = np.all(
        [np.any([cases[:, at] == value for at, value in c], axis=0) for c in clauses_of(Rule.parse(rule))], 0
    )
    expected = [
        after == (sum(cells) - cells[4] in (survival if cells[4] else birth)) for *cells, after in cases.tolist()
    ]
    assert allowed.tolist() == expected


@pytest.mark.parametrize(
    ("options", "name", "displacement"),
    [
        ({}, "glider", (1, 1)),
        ({"speed": "c/4", "box": "5x5"}, "glider", (1, 1)),
        ({"speed": "(-1, 1)c/4"}, "glider", (-1, 1)),
        ({"speed": "c/2", "box": "6x6"}, "lightweight spaceship", (2, 0)),
        ({"speed": "c/2", "period": 4, "box": "7x6"}, "lightweight spaceship", (2, 0)),
        ({"speed": "c/2"}, "lightweight spaceship", (2, 0)),
        ({"speed": "2c/4 orthogonal", "box": (5, 7)}, "lightweight spaceship", (0, 2)),
    ],
)
def test_known_ships_are_rediscovered(options, name, displacement):
    found = find.ship(**options)
    assert (found.outcome, found.name, found.period, found.displacement) == ("found", name, 4, displacement)
    assert cycle(set(found.pattern.cells()), "B3/S23", 4)[1] == displacement


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S"])
def test_found_and_none_are_those_of_brute_force(rule):
    box, exists = subsets(3, 4)[-1], set()
    for phases, displacement in filter(None, (cycle(cells, rule, 4) for cells in subsets(3, 4)[1:])):
        if all(phase <= box for phase in phases):
            exists.add((len(phases), any(displacement)))
    for period in range(1, 5):
        for search, moves in (find.oscillator, False), (find.ship, True):
            assert search(period, box="3x4", rule=rule).outcome == ("found" if (period, moves) in exists else "none")


@pytest.mark.parametrize(
    ("symmetry", "orientations"),
    [("C2", [3]), ("c4", [5]), ("D2_+", [1, 2]), ("D2_x", [4, 7]), ("D4_+", [1]), ("D4x", [4]), ("D8", [5])],
)
def test_a_find_has_the_symmetry_asked_for(symmetry, orientations):
    found = find.oscillator(2, symmetry=symmetry)
    phases, _ = cycle(set(found.pattern.cells()), "B3/S23", 2)
    assert len(phases) == 2
    assert any(all(reference.turned(p, turn) == reference.at_origin(p) for p in phases) for turn in orientations)


def test_a_symmetric_find_need_not_be_in_the_middle_of_the_box():
    assert find.oscillator(2, box="4x3", symmetry="D4_+").name == "blinker"
    assert find.ship(1, box="4x6", symmetry="D2_+", rule="B2/S").displacement in [(1, 0), (0, 1)]


@pytest.mark.parametrize(("rule", "generations"), [("B3/S23", 1), ("B3/S23", 2), ("B2/S", 1)])
def test_a_predecessor_is_found_just_when_there_is_one(rule, generations):
    futures = [reference.plane(cells, rule, generations) for cells in subsets(3, 3)]
    outcomes = set()
    for cells in subsets(3, 3)[::14]:
        target = Pattern.from_cells(cells, rule=rule)
        if target.width == target.height == 3:
            found = find.predecessor(target, margin=0, generations=generations)
            outcomes.add(found.outcome)
            assert found.outcome == ("found" if cells in futures else "none")
            assert found.pattern is None or reference.plane(found.pattern.cells(), rule, generations) == cells
    assert "none" in outcomes


def test_a_predecessor_lies_where_the_pattern_does():
    target = Pattern.from_cells(reference.moved(set(GLIDER.cells()), -70, 9))
    found = find.predecessor(target, generations=3)
    assert found.box == (9, 9) and reference.plane(found.pattern.cells(), "B3/S23", 3) == set(target.cells())
    assert find.predecessor(Pattern.from_cells([])).pattern.population == 0
    assert find.predecessor(Pattern.from_rle("9o!"), box="3x3").outcome == "none"


def test_a_loose_predecessor_may_leave_more_outside():
    dot = Pattern.from_rle("o!", rule="B2/S")
    assert find.predecessor(dot, box="3x1").outcome == "none"
    assert (0, 0) in reference.plane(find.predecessor(dot, margin=1, loose=True).pattern.cells(), "B2/S", 1)


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_a_boards_predecessor_is_that_of_brute_force(edges):
    grids = [reference.grid_of(cells, 3, 2) for cells in subsets(3, 2)]
    futures = [reference.step_board(grid, "B3/S23", edges).tolist() for grid in grids]
    for grid in grids:
        found = find.predecessor(Board.from_array(grid, edges=edges)).pattern
        assert (found is not None) == (grid.tolist() in futures)
        assert found is None or np.array_equal(reference.step_board(found.to_array(), "B3/S23", edges), grid)


@pytest.mark.parametrize("timeout", [0, 0.4])
def test_a_timeout_is_never_none(timeout):
    found = find.oscillator(19, box="9x9", timeout=timeout)
    assert (found.outcome, found.pattern) == ("not decided", None)
    assert find.predecessor(GLIDER, timeout=0).outcome == "not decided"


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_ctrl_c_stops_the_solver():
    threads = threading.active_count()
    press = threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    press.start()
    with pytest.raises(KeyboardInterrupt):
        find.ship(7, speed="c/7d", box="9x9")
    press.join()
    assert threading.active_count() <= threads


def test_a_wrong_find_is_not_handed_out(monkeypatch):
    seeds = formula._clause_table(Rule.parse("B2/S"))
    monkeypatch.setattr(formula, "_clause_table", lambda _: seeds)
    with pytest.raises(RuntimeError, match="does not behave"):
        find.ship(1, box="4x4")


@pytest.mark.parametrize(
    ("speed", "displacements"),
    [("c/4d", [(3, 3)]), ("1/4 O", [(3, 0), (0, 3)]), ("2c/3", [(8, 8), (8, 0), (0, 8)]), ("(2,-1)c/6", [(4, -2)])],
)
def test_speeds(speed, displacements):
    assert Speed.parse(speed).over(12) == displacements


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"speed": "fast"}, "a speed must be"),
        ({"speed": "4"}, "a speed must be"),
        ({"speed": "2c"}, "at most c"),
        ({"speed": "c/0"}, "at most c"),
        ({"speed": "c/4", "period": 6}, "whole number of cells"),
        ({"period": 0}, "the period"),
        ({"symmetry": "C2"}, "only a mirror"),
        ({"symmetry": "C3"}, "unknown symmetry"),
        ({"box": "200x200"}, "past the limit"),
    ],
)
def test_a_wrong_search_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        find.ship(**options)
