import random

import pytest
import reference
from commands import json_of, outcome_of, printed_by

import lifelab
from lifelab.censuses.explore.rules import neighbours_of, read_rules
from lifelab.censuses.plane.leaps import Leaps
from lifelab.engines.window import step
from lifelab.rules.diagram import RULES_ARE_DATA, input_tables, nodes_of

VERDICTS = {"B2/S": "explodes", "B3/S": "dies", "B368/S245": "grows", reference.TLIFE: "settles", "23/3/3": "settles"}


def test_each_rule_gets_the_verdict_and_the_objects_of_its_census():
    result = lifelab.explore([*VERDICTS, "B2/S"], soups=60, seed="rule_")
    assert [explored.verdict for explored in result.rules] == [*VERDICTS.values(), "explodes"]
    with pytest.raises(lifelab.DoesNotSettleError, match=result.rules[0].reason):
        lifelab.census(rule="B2/S")
    for explored in result.rules[1:-1]:
        assert explored.objects == lifelab.census(60, seed="rule_", rule=explored.rule).objects


def test_no_rule_is_compiled(monkeypatch, tmp_path):
    monkeypatch.setattr(step, "paired_circuit_of", lambda rule: pytest.fail(f"a circuit was made for {rule}"))
    monkeypatch.setattr(Leaps, "_engine_with", lambda *_: pytest.fail("HashLife was compiled"))
    result = lifelab.explore(["B36-k/S23-a4e", "B2i3/S23", "B368/S245"], seed="rule_", soups=60)
    assert result.rules[-1].growing
    lifelab.write_report(result, tmp_path / "page.html")
    assert "<animate" in (tmp_path / "page.html").read_text()
    assert not RULES_ARE_DATA.get()


def test_a_diagram_gives_any_table():
    chance = random.Random(1)
    for wanted in 0, lifelab.Rule.parse("Life").table.bits, *(chance.getrandbits(512) for _ in range(3)):
        nodes, output = nodes_of(wanted)
        tables = list(input_tables())
        for chooser, low, high in nodes:
            tables.append((tables[low] & ~tables[chooser]) | (tables[high] & tables[chooser]))
        assert tables[output] == wanted


@pytest.mark.parametrize("rule", [reference.LOPSIDED, "B3678/S34678", "B2/S34H", "B2-a5/S1278"])
def test_a_rule_that_is_data_steps_as_the_reference_does(rule):
    start = lifelab.soup("data", rule=rule, size="40x30")
    token = RULES_ARE_DATA.set(True)
    try:
        simulation = lifelab.Simulation(start, engine="blocks")
        simulation.advance(22)
    finally:
        RULES_ARE_DATA.reset(token)
    assert set(simulation.snapshot().cells()) == reference.plane(start.cells(), rule, 22)


@pytest.mark.parametrize(("rule", "count"), [("Life", 101), ("23/3/4", 101), ("B2/S34H", 25), ("B2/S013V", 11)])
def test_the_neighbours_of_a_rule_differ_in_one_transition(rule, count):
    rule = lifelab.Rule.parse(rule)
    neighbours = neighbours_of(rule)
    assert len(set(neighbours) - {rule}) == count
    assert all((other.states, other.symmetries) == (rule.states, rule.symmetries) for other in neighbours)
    assert all(rule in neighbours_of(other) for other in neighbours[1::25])


@pytest.mark.parametrize(
    "text",
    [
        "B36/S23\nR5,C2,S33-57,B34-45\n23/3/3",
        "\ufeffRule\r\n\r\nhighlife\r\nR5, C2, S33-57, B34-45  # Bosco\r\n23/3/3\r\n",
        "B36/S23 R5,C2,S33-57,B34-45, 23/3/3",
        'rule,name\nb36s23,HighLife\n"R5,C2,S33-57,B34-45",Bosco\n,\n23/3/3\tmine',
    ],
)
def test_a_file_of_rules_is_read_as_people_write_it(text, file_of):
    assert read_rules(file_of(text)) == list(map(lifelab.Rule.parse, ["B36/S23", "R5,C2,S33-57,B34-45", "23/3/3"]))


def test_the_command_shows_a_soup_for_each_find_and_names_a_faulty_line(file_of):
    options = "--seed rule_ --soups 30"
    result = json_of(f"explore Life --rules - {options}", stdin="B2/S\n")
    assert [(own["rule"], own["verdict"]) for own in result["rules"]] == [("B3/S23", "settles"), ("B2/S", "explodes")]
    glider = next(found for found in result["rules"][0]["objects"] if found["name"] == "glider")
    assert glider["sample_soup"] in printed_by(f"explore Life B2/S {options}").split()
    path = file_of("B3/S23\nB9/S2\n")
    for line, cause in {f"--rules {path}": "line 2", "": "--near", "--near WireWorld": "neighbours"}.items():
        status, _, err = outcome_of(f"explore {line}")
        assert (status, cause in err) == (2, True)
