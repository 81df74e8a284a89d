from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import InputError, Rule
from lifelab.bits.circuits import evaluate
from lifelab.rules.circuit import circuit_of

rules = st.builds(Rule, st.frozensets(st.integers(1, 8)), st.frozensets(st.integers(0, 8)))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        *(
            (text, "B3/S23")
            for text in ["b3s23", "S23/B3", "B3/23", "23/3", " B3 / S32 ", "B33/S223", "Life", "conway"]
        ),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        *((text, "B2/S") for text in ["B2/S", "B2", "/2", "seeds"]),
        ("B/S0", "B/S0"),
    ],
)
def test_spellings(text, canonical):
    assert str(Rule.parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B03/S23", "B0"),
        ("B39/S23", "0 to 8"),
        ("", "unknown rule"),
        ("WireWorld", "unknown rule"),
        ("323", "unknown rule"),
        ("B3/S2-i34q", "non-totalistic"),
        ("B2cek3i_S12cei", "non-totalistic"),
        ("345/2/4", "Generations"),
        ("B2-a/S12/C3", "Generations"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("W110", "one-dimensional"),
        ("LifeSuper", "Super"),
        ("Langtons-Loops", "Rule tables"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B3/S23:T50,20", "grid suffix"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rule.parse(text)


@given(rules)
def test_a_rule_reads_back_from_its_string(rule):
    assert Rule.parse(str(rule)) == rule


@settings(max_examples=150)
@given(rules)
def test_a_circuit_has_its_rules_truth_table(rule):
    circuit = circuit_of(rule)
    for cell, above, beside, below in product(range(2), range(4), range(3), range(4)):
        inputs = [bit for row in (above, beside, below) for bit in (row & 1, row >> 1)]
        assert evaluate(circuit, cell, *inputs) == (above + beside + below in (rule.survival if cell else rule.birth))
    assert len(circuit.gates) <= 30


def test_life_takes_fourteen_gates():
    assert len(circuit_of(Rule.parse("Life")).gates) == 14
