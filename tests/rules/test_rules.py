import base64
from functools import partial
from itertools import product
from unittest.mock import Mock

import numpy as np
import pytest
import reference
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lifelab import InputError, Pattern, Rule
from lifelab.jit.circuits import evaluate
from lifelab.rules.circuit import circuit_of
from lifelab.rules.general import general_circuit
from lifelab.rules.names import NAMES

LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"


def counts(most):
    return st.sets(st.integers(0, most)).map(lambda chosen: "".join(map(str, sorted(chosen))))


@st.composite
def hensel_sides(draw):
    letters = {count: sorted(reference.HENSEL.get(min(count, 8 - count), "")) for count in range(9)}
    some = {count: st.sets(st.sampled_from(own)) if own else st.just("") for count, own in letters.items()}
    chosen = {count: "".join(sorted(draw(some[int(count)]))) for count in draw(counts(8))}
    return "".join(count + draw(st.sampled_from(["", "-"])) * bool(own) + own for count, own in chosen.items())


def maps(size):
    return st.binary(min_size=size, max_size=size).map(lambda bits: "MAP" + base64.b64encode(bits).decode().rstrip("="))


spellings = st.one_of(
    st.builds("B{}/S{}".format, counts(8), counts(8)),
    st.builds("B{}/S{}H".format, counts(6), counts(6)),
    st.builds("B{}/S{}V".format, counts(4), counts(4)),
    st.builds("B{}/S{}".format, hensel_sides(), hensel_sides()),
    *map(maps, (4, 16, 64)),
)


@pytest.mark.parametrize(
    ("canonical", "others"),
    [
        ("B3/S23", ["b3s23", "S23/B3", "B3/23", "23/3", " B3 / S32 ", "B33/S223", "Life", "conway", "23/3/2"]),
        ("B3/S23", [LIFE_MAP, LIFE_MAP + "==", "B3aceijknqry/S2a2-a3"]),
        ("B36/S23", ["HighLife"]),
        ("B3678/S34678", ["Day & Night"]),
        ("B2/S", ["B2", "/2", "seeds"]),
        ("B/S0", []),
        ("B03/S23", ["23/30"]),
        ("B3/S2-i34q", ["b3s2-i34q", "2-i34q/3", "B3/S2aceKN34Q", "tlife"]),
        ("B2cek3i/S12cei", ["B2cek3i_S12cei"]),
        ("B2/S34H", ["b2s34h", "34/2H"]),
        ("B2/S013V", ["013/2v"]),
        ("B1/SV", ["B1V"]),
        ("345/2/4", ["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "B2S345G4", "Star Wars"]),
        ("/2/3", ["B2/S/C3", "Brian's Brain"]),
        ("12/2-a/256", ["B2-a/S12/C256", "g256b2-as12"]),
        ("34/2/5H", ["B2/S34H/5", "g5b2s34h"]),
        ("23/3/7", [LIFE_MAP + "/7", LIFE_MAP + "==/7"]),
        (reference.LOPSIDED + "/3", []),
    ],
)
def test_spellings(canonical, others):
    for text in canonical, *others:
        assert (str(Rule.parse(text)), Rule.parse(text)) == (canonical, Rule.parse(canonical))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "0 to 8"),
        ("B2/S7H", "0 to 6"),
        ("B5/SV", "0 to 4"),
        ("B1k/S", "no shape is called 1k"),
        ("B2a/SV", "do not combine"),
        ("23/03/4", "B0 does not combine with Generations"),
        ("23/3/1", "2 to 256 states"),
        ("23/3/257", "2 to 256 states"),
        ("B2S345C4", "ambiguous"),
        (LIFE_MAP[:-1], "86, 22 or 6"),
        ("", "unknown rule"),
        ("Nowhere", "unknown rule"),
        pytest.param("B" + "3a" * 10**6, "unknown rule", id="endless"),
        ("323", "unknown rule"),
        ("23/3/3Super", "two states"),
        ("Nowhere-2", "Nowhere-2.rule was looked for"),
        ("B3/S23:T50,20", "grid suffix"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rule.parse(text)


def test_a_rule_tells_its_family():
    life, hexagonal, brain = Rule({3}, {2, 3}), Rule.parse("B2/S34H"), Rule({2}, (), 3)
    assert (life, brain.states, str(brain)) == (Rule.parse("Life"), 3, "/2/3")
    assert (hexagonal.birth, hexagonal.survival, hexagonal.is_totalistic) == ({2}, {3, 4}, False)
    assert hexagonal != Rule({2}, {3, 4})
    assert [Rule.parse(text).strobes for text in ("B03/S23", "B03/S238", "B0/S4V", "B0/S4H")] == [1, 0, 0, 1]
    assert [rule.symmetries for rule in (hexagonal, Rule.parse(reference.LOPSIDED))] == [(0, 3, 4, 7), (0,)]
    assert len(Rule.parse("tlife").symmetries) == 8


@settings(max_examples=25)
@given(spellings)
def test_a_rule_reads_back_from_its_string_and_has_the_references_table(text):
    rule = Rule.parse(text)
    assert Rule.parse(str(rule)) == rule
    views = np.reshape([cells[::-1] for cells in product((0, 1), repeat=9)], (512, 3, 3))
    for spelling, odd in product((text, str(rule)), (False, True)):
        assert reference.next_states(np.vstack(views), spelling, odd)[::3, 0].tolist() == list(
            rule.table.transitions(odd)
        )


def truth_table(circuit, odd):
    """With the inputs worked out here, as an engine would."""
    table = []
    for cells in product((0, 1), repeat=9):
        se, s, sw, e, c, w, ne, n, nw = cells
        sums = [total >> bit & 1 for total in (nw + n + ne, w + e, sw + s + se) for bit in (0, 1)]
        table.append(evaluate(circuit, c, *sums, nw, n, ne, w, e, sw, s, se, odd))
    return tuple(table)


@settings(max_examples=40)
@given(st.builds(Rule, st.frozensets(st.integers(1, 8)), st.frozensets(st.integers(0, 8))))
def test_a_counting_circuit_has_its_rules_truth_table(rule):
    assert truth_table(circuit_of(rule), 0) == rule.table.transitions()
    assert len(circuit_of(rule).gates) <= 30


@settings(max_examples=6)
@given(spellings)
@example("B012345678/S")
@example("MAPMzMzMw")
@example("B/S")
def test_a_general_circuit_has_its_rules_truth_table(text):
    rule = Rule.parse(text)
    circuit = general_circuit(rule, work=2000)
    assert [truth_table(circuit, odd) for odd in (0, 1)] == [rule.table.transitions(), rule.table.transitions(True)]


@pytest.mark.parametrize(("rule", "gates"), [("Life", 14), ("B0123478/S01234678", 14), ("tlife", 27)])
def test_circuits_are_small(rule, gates):
    assert len(circuit_of(Rule.parse(rule)).gates) <= gates


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'[[["and", 0, 99]], 16]', b'[[["and", 0, 1]], 16]'])
def test_a_stored_circuit_is_used_only_if_it_is_right(damage, tmp_path, monkeypatch):
    rule, search = Rule.parse("B1/SV"), Mock(wraps=partial(general_circuit, work=0))
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    monkeypatch.setattr("lifelab.rules.circuit.general_circuit", search)
    found = circuit_of.__wrapped__(rule)
    assert (circuit_of.__wrapped__(rule), search.call_count) == (found, 1)
    next((tmp_path / "circuits").iterdir()).write_bytes(damage)
    assert (circuit_of.__wrapped__(rule), search.call_count) == (found, 2)


@pytest.mark.parametrize(
    ("names", "spelling"),
    [
        (["DryLife", "dry life", "DRY-LIFE"], "B37/S23"),
        (["Pedestrian Life", "pedestrian_life", "PedestrianLife"], "B38/S23"),
        (["Morley", "Move"], "B368/S245"),
        (["2x2", "2 X 2", "2×2"], "B36/S125"),
        (["34 Life", "3-4 Life"], "B34/S34"),
        (["Day & Night", "DayAndNight"], "B3678/S34678"),
        (["Brian's Brain", "BriansBrain"], "/2/3"),
    ],
)
def test_a_name_is_read_in_any_case_and_spacing(names, spelling):
    assert {str(Rule.parse(name)) for name in names} == {spelling}


def test_every_name_gives_its_rule():
    assert {spelling: {str(Rule.parse(name)) for name in names} for spelling, names in NAMES.items()} == {
        spelling: {spelling} for spelling in NAMES
    }


@pytest.mark.parametrize(("name", "cause"), [("Land Rush", "ambiguous.*B35/S234578"), ("Conway--", "unknown rule")])
def test_a_doubtful_name_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        Rule.parse(name)


def test_hexagonal_letters_name_the_distance_between_neighbours():
    ring = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
    table = Rule.parse("B2o3m4p/S2m3p4oH").table.transitions()
    for own, *chosen in np.ndindex((2,) * 7):
        places = [place for place in range(6) if chosen[place]]
        few = places if len(places) <= 3 else [place for place in range(6) if not chosen[place]]
        gaps = sorted((after - before) % 6 for before, after in zip(few, few[1:] + few[:1], strict=True))
        letter = {(1, 5): "o", (2, 4): "m", (3, 3): "p", (1, 1, 4): "o", (1, 2, 3): "m", (2, 2, 2): "p"}.get(
            tuple(gaps)
        )
        cells = sum(1 << (4 + 3 * ring[place][1] + ring[place][0]) for place in places) + 16 * own
        assert table[cells] == (f"{len(places)}{letter}" in (["2m", "3p", "4o"] if own else ["2o", "3m", "4p"]))


@pytest.mark.parametrize(
    "given, written",
    [("b2os2m34h", "B2o/S2m34H"), ("B2-p/S2omp3mpH", "B2-p/S23-oH"), ("g3b2os2mh", "2m/2o/3H"), ("w30", "W30")],
)
def test_hexagonal_letters_and_wolfram_rules_are_spelled_and_saved(given, written):
    pattern = Pattern.from_cells([(0, 0)], rule=given)
    assert str(pattern.rule) == written
    assert Pattern.from_rle(pattern.to_rle()) == pattern
    assert ("MAP" in pattern.to_rle()) == written.endswith("H"), "Golly reads such a hexagonal rule only as a MAP"


def test_a_wolfram_rule_draws_a_row_for_each_generation():
    row = {0}
    expected = {(0, 0)}
    for y in range(1, 41):
        row = {x for x in range(-y, y + 1) if 30 >> (4 * (x - 1 in row) + 2 * (x in row) + (x + 1 in row)) & 1}
        expected |= {(x, y) for x in row}
    assert set(Pattern.from_cells([(0, 0)], rule="W30").advance(40).cells()) == expected
    with pytest.raises(InputError, match="even number"):
        Rule.parse("W31")
