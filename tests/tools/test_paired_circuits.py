import importlib.util
import sys
from itertools import product
from pathlib import Path

import pytest

from lifelab import Rule
from lifelab.jit.circuits import evaluate
from lifelab.rules.paired import read_circuit
from lifelab.rules.signals import INPUTS


@pytest.fixture(scope="module")
def tool():
    path = Path(__file__).parents[2] / "tools" / "paired_circuits.py"
    spec = importlib.util.spec_from_file_location("paired_circuits", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield module
    del sys.modules[spec.name]


def cases():
    """The cell, its number of neighbours, and the circuit's inputs."""
    for cell, above, beside, below in product(range(2), range(4), range(3), range(4)):
        sums = [bit for count in (above, beside + cell, below) for bit in (count & 1, count >> 1)]
        yield cell, above + beside + below, [cell, *sums] + [0] * (INPUTS - 7)


@pytest.mark.parametrize("name", ["B3/S23", "B2/S", "B/S", "B12345678/S012345678"])
@pytest.mark.parametrize("options", [["--steps", "5000"], ["--steps", "300", "--lookups"]])
def test_the_printed_circuit_computes_the_rule(tool, capsys, name, options):
    tool.main([name, "--rounds", "2", *options])
    circuit = read_circuit(capsys.readouterr().out.split('"""')[1])
    rule = Rule.parse(name)
    for cell, neighbours, inputs in cases():
        assert evaluate(circuit, *inputs) & 1 == (neighbours in (rule.survival if cell else rule.birth))


def test_a_short_search_beats_the_plain_circuit_and_depends_only_on_its_seed(tool):
    life = Rule.parse("B3/S23")
    first, again, other = (next(tool.search(life, seed=seed, rounds=1, steps=50_000)) for seed in (1, 1, 2))
    assert first == again != other
    cost, gates = first
    assert len(gates) / 2 <= cost <= len(gates) < len(tool.plain_circuit(life)) / 1.5


def test_a_circuit_of_another_rule_fails_the_check(tool):
    gates = tool.plain_circuit(Rule.parse("B36/S23"))
    assert tool.is_correct(gates, Rule.parse("B36/S23"))
    assert not tool.is_correct(gates, Rule.parse("B3/S23"))


@pytest.mark.parametrize("name", ["B2a/S", "B03/S23", "B2/S/3"])
def test_a_rule_that_these_circuits_cannot_compute_is_refused(tool, capsys, name):
    with pytest.raises(SystemExit):
        tool.main([name])
    assert "must be outer-totalistic" in capsys.readouterr().err
