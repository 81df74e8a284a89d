import pytest
import reference_families as slowly
from hypothesis import given, settings
from hypothesis import strategies as st
from many_states import cells_of, random_cells, value_of

EAST, NORTH, WEST, SOUTH, EXCITED, SPECIAL, CONFLUENT = 9, 10, 11, 12, 4, 8, 25


@settings(max_examples=20)
@given(seed=st.integers(0, 2**32))
def test_the_29_states_advance_as_the_reference_does(seed):
    cells = random_cells(seed, 16, 16, [*range(1, 29), 25, 26, 27, 28], 0.8)
    assert cells_of(value_of(cells, "JvN29").advance(4)) == slowly.run_plane(cells, slowly.von_neumann, 1, 4)


@pytest.mark.parametrize("rule, crosses", [("JvN29", False), ("Nobili32", True), ("Hutton32", True)])
def test_a_signal_crosses_another_line(rule, crosses):
    cells = {(-1, 0): EAST + EXCITED, (0, 0): CONFLUENT, (1, 0): EAST, (0, 1): NORTH, (0, -1): NORTH}
    later = cells_of(value_of(cells, rule).advance(2))
    assert (later[1, 0], later[0, -1]) == (EAST + EXCITED * crosses, NORTH)


def test_nobilis_confluent_cell_stores_a_signal_that_has_no_way_out():
    cells = {(-1, 0): EAST + EXCITED, (0, 0): CONFLUENT}
    assert [cells_of(value_of(cells, rule).advance(9))[0, 0] for rule in ("JvN29", "Nobili32")] == [25, 26]


@pytest.mark.parametrize(
    "train, built, draws_back",
    [
        ("100000", EAST, False),
        ("100010", NORTH, False),
        ("10100", SOUTH, False),
        ("100001", EAST, True),
        ("100011", NORTH, True),
        ("10011", WEST, True),
        ("10101", SOUTH, True),
        ("101101", EAST + SPECIAL, True),
        ("110001", NORTH + SPECIAL, True),
        ("110101", WEST + SPECIAL, True),
        ("111001", SOUTH + SPECIAL, True),
        ("1111", CONFLUENT, True),
    ],
)
def test_huttons_trains_build_what_he_says(train, built, draws_back):
    """The tip of the line is at (0, 0)."""
    line = {(-place, 0): EAST + EXCITED * int(bit) for place, bit in enumerate(train + "0000")}
    later = cells_of(value_of(line, "Hutton32").advance(20))
    assert (later[1, 0], (0, 0) not in later) == (built, draws_back)
