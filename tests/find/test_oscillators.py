from math import inf

import pytest
import reference
from modes import both_modes, compiled_mode  # noqa: F401
from random_rules import cycles_in, identity, phases_of, random_rule

from lifelab import InputError, Pattern, Rule, find
from lifelab.find import boxes
from lifelab.find.known import known_cells

pytestmark = pytest.mark.usefixtures("compiled_mode")
CORNER_OF_A_BEACON = "OO??\nO???\n????\n????\n"


def in_box(rule, width, height, period):
    return [
        phases
        for each, shift, phases in cycles_in(rule, width, height, 4)
        if (each, shift) == (period, 0) and all(0 <= y < height for phase in phases for _, y in phase)
    ]


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", *map(random_rule, range(4))])
@pytest.mark.parametrize("box", [(4, 3), (3, 4)])
def test_the_list_is_that_of_brute_force(rule, box):
    for period in range(1, 5):
        listed = find.all_oscillators(period, box=box, rule=rule)
        found = [identity(phases_of(each, rule)) for each in listed.finds]
        assert sorted(found) == sorted(set(map(identity, in_box(rule, 4, 3, period))))
        assert listed.stopped_by is None


@pytest.mark.parametrize(
    ("rule", "box", "symmetry"),
    [
        (reference.LOPSIDED, "5x4", "C1"),
        (reference.HEXAGONAL, "4x3", "C1"),
        ("B3/S23", "7x7", "C4"),
        ("B3/S23", "6x5", "D2_+"),
        ("B36/S125", "4x5", "D2_x"),
    ],
)
def test_backtracking_lists_what_sat_does(rule, box, symmetry, monkeypatch):
    def codes():
        return [each.code for each in find.all_oscillators(2, box=box, symmetry=symmetry, rule=rule).finds]

    by_backtracking = codes()
    monkeypatch.setattr(boxes, "_MOST_CELLS_TO_BACKTRACK", 0)
    assert by_backtracking == codes() != []


@pytest.mark.usefixtures("both_modes")
def test_known_cells_stay_where_they_are():
    (case,) = boxes.BoxSearch([(2, (0, 0))], None, "C1", Rule.parse("Life"), known_cells(CORNER_OF_A_BEACON))._cases()
    found = [
        {(x, y) for y, x in zip(*cells.nonzero(), strict=True)} for cells in case.backtrack(Rule.parse("Life"), inf)
    ]
    expected = [phases[0] for phases in in_box("B3/S23", 4, 4, 2) if {(0, 0), (1, 0), (0, 1)} <= phases[0]]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected)) != []


def test_a_later_generation_can_be_known():
    assert find.oscillator(2, known="???\n?O?\n???\n\n???\nOOO\n???\n").pattern.to_array().shape == (3, 1)
    assert find.oscillator(2, known="???\nOOO\n???\n\n???\nOOO\n???\n").outcome == "none"


def test_a_pattern_fixes_its_live_cells_and_gives_its_rule():
    found = find.oscillator(2, known=Pattern.from_rle("2o$o!", rule="B36/S23"))
    assert str(found.rule) == "B36/S23"
    cells = set(found.pattern.cells())
    assert any({(x + 1, y), (x, y + 1)} <= cells for x, y in cells)
    assert find.oscillator(3, known="pulsar", symmetry="D8").name == "pulsar"


@pytest.mark.parametrize(
    "text",
    [
        "oo??\r\no???\r\n????\r\n????",
        "\ufeffMy beacon, or is it?\n\n* * ? ?\n* ? ? ?\n? ? ? ?\n? ? ? ?\n\n\n",
        "!Name: beacon\n1;1;?;?\n\n1;?;?;?\n\n?;?;?;?\n\n?;?;?;?\n",
        "#C what?\n##??\n#???\n????\n????\n",
    ],
)
def test_a_grid_is_read_however_it_is_typed(text, file_of):
    assert known_cells(file_of(text)).signs.tolist() == known_cells(CORNER_OF_A_BEACON).signs.tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"known": "O??\nO?\n"}, "line 2: expected 3 cells"),
        ({"known": "O??\nO?z\n"}, "line 2: expected O for a live cell"),
        ({"known": "O?\nO?\n\nO?\n"}, "line 4: expected a generation of 2 rows"),
        ({"known": "O?\nO?\n\n" * 3}, "3 generations"),
        ({"known": CORNER_OF_A_BEACON, "box": "3x9"}, "do not fit"),
        ({"known": "O??\nO??\n", "symmetry": "C4"}, "square box"),
    ],
)
def test_wrong_known_cells_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        find.oscillator(2, **options)


def test_a_list_says_why_it_stops():
    assert (len(few := find.all_oscillators(2, box="5x5", limit=2).finds), few[0].period) == (2, 2)
    assert find.all_oscillators(2, box="5x5", limit=2).stopped_by == "limit"
    assert find.all_oscillators(2, box="3x3", limit=1).stopped_by is None
    assert find.all_oscillators(5, box="9x9", timeout=0).outcome == "not decided"


def test_the_narrowest_box_of_period_3():
    assert find.oscillator(3, box="7x6").outcome == "none"
    assert find.oscillator(3, box="7x7").outcome == "found"
