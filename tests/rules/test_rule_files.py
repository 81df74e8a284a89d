import os

import numpy as np
import pytest
import reference_families as slowly
from hypothesis import given, settings
from hypothesis import strategies as st
from many_states import cells_of, random_cells, value_of

import lifelab
from lifelab import InputError, Rule, Simulation
from lifelab.engines.general import GeneralEngine
from lifelab.engines.interface import cells_after
from lifelab.geometry.universes import split_suffix
from lifelab.rules.files import search
from lifelab.rules.files.family import read_rule_file

SYMMETRIES = {
    "vonNeumann": "none rotate4 rotate4reflect reflect_horizontal permute",
    "Moore": "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    "hexagonal": "none rotate2 rotate3 rotate6 rotate6reflect permute",
    "oneDimensional": "none reflect permute",
}
HEAD = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"


def becomes(state, name="Test"):
    """A table in which a lone cell of state 1 takes this state."""
    return f"@RULE {name}\n{HEAD}1,0,0,0,0,{state}\n"


def rule_of(text):
    return Rule.of(read_rule_file("Test", text))


def lone_cell_after(source, **options):
    return lifelab.load(source, **options).advance(1).states


@pytest.fixture(autouse=True)
def no_other_rules(monkeypatch):
    monkeypatch.delenv("LIFELAB_RULES", raising=False)
    monkeypatch.setattr(search, "_gollys_folders", lambda: [])


@pytest.mark.parametrize("ring, symmetry", [(ring, each) for ring, all in SYMMETRIES.items() for each in all.split()])
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_a_table_advances_as_the_reference_does(ring, symmetry, seed):
    chance = np.random.default_rng(seed)
    variables = {"b": [2, 0], "a": [1, 2, 0], "c": [0, 1]} | {name: [0, 1, 2] for name in "defghijk"}
    length = len(slowly.RINGS[ring]) + 1
    transitions = [[0] * (length + 1)]
    for _ in range(8):
        entries = [0, 1, 2, "a", "a", "b", "b", "c", *"defghijk"]
        inputs = [entries[at] for at in chance.permutation(len(entries))[:length]]
        outputs = [0, 1, 2, *(entry for entry in inputs if entry in variables)]
        transitions.append([*inputs, outputs[chance.integers(len(outputs))]])
    lines = [
        *["@RULE Test", "@TABLE", "n_states:3", f"neighborhood:{ring}", f"symmetries:{symmetry}"],
        *(f"var {name}={{{','.join(map(str, states))}}}" for name, states in variables.items()),
        *(",".join(map(str, transition)) for transition in transitions),
    ]
    cells = random_cells(seed, 7, 5, [1, 2])
    expected = slowly.run_plane(cells, slowly.rule_table(ring, symmetry, variables, transitions), 1, 2)
    assert cells_of(value_of(cells, rule_of("\n".join(lines))).advance(2)) == expected


@pytest.mark.parametrize("order", [[(0, -1), (-1, 0), (1, 0), (0, 1)], [(-1, -1), (1, -1), (-1, 1), (1, 1)] * 2])
def test_a_tree_asks_for_the_neighbours_in_gollys_order(order):
    order = order if len(order) == 4 else [*order[:4], (0, -1), (-1, 0), (1, 0), (0, 1)]
    depth = len(order) + 1
    outcomes = np.random.default_rng(1).integers(0, 2, 2**depth) * (np.arange(2**depth) > 0)
    nodes = [f"1 {first} {second}" for first, second in outcomes.reshape(-1, 2)]
    levels = [level for level in range(2, depth + 1) for _ in range(2 ** (depth - level))]
    nodes += [f"{level} {2 * number} {2 * number + 1}" for number, level in enumerate(levels)]
    head = f"@RULE Test\n@TREE\nnum_states=2\nnum_neighbors={len(order)}\nnum_nodes={len(nodes)}\n"
    cells = random_cells(2, 12, 12, [1])

    def reading(see, *_):
        return outcomes[int("".join(str(see(*offset)) for offset in [*order, (0, 0)]), 2)]

    assert cells_of(value_of(cells, rule_of(head + "\n".join(nodes))).advance(3)) == slowly.run_plane(
        cells, reading, 1, 3
    )


@pytest.mark.parametrize("engine", ["blocks", "hashlife"])
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32), generations=st.integers(1, 11))
def test_wireworld_advances_as_the_reference_does(engine, seed, generations):
    cells = {(x - 9, y - 7): state for (x, y), state in random_cells(seed, 14, 10, [1, 2, 3, 3, 3, 3]).items()}
    simulation = Simulation(value_of(cells, "WireWorld"), engine=engine)
    simulation.advance(generations)
    assert cells_of(simulation.snapshot()) == slowly.run_plane(cells, slowly.wireworld, 1, generations)


@pytest.mark.parametrize("grid", ["T33,8", "P11,40", "K40*,9", "K10*+1,8", "T11+3,8", "C11,8", "S35", "T1,1"])
def test_every_board_is_stepped_as_the_general_engine_steps_it(grid):
    bounds = split_suffix(f":{grid}")[1]
    start = value_of(random_cells(3, *bounds.size, [1, 1, 3, 4]), "LifeHistory", bounds).configuration
    for generations in 1, 2, 3, 60:
        expected = start.after(generations, cells_after(GeneralEngine(start, bounds), generations))
        assert lifelab.Board(start).advance(generations).configuration == expected


def test_langtons_ant_walks_as_he_defined():
    black, place, heading = set(), 0j, -1j
    for _ in range(12_000):
        heading *= -1j if place in black else 1j
        black ^= {place}
        place += heading
    ant = {(int(place.real), int(place.imag)): 2 + [-1j, 1, 1j, -1].index(heading) + 4 * (place in black)}
    expected = {(int(cell.real), int(cell.imag)): 1 for cell in black} | ant
    assert cells_of(value_of({(0, 0): 2}, "Langtons-Ant").advance(12_000)) == expected


def test_hashlife_is_called_in_for_many_states_and_keeps_within_its_memory():
    ant = value_of({(0, 0): 2}, "Langtons-Ant")
    on_highway = ant.advance(20_000)
    assert ant.advance(20_000 + 104 * 10**12).population == on_highway.population + 12 * 10**12
    tight = Simulation(ant, engine="hashlife", memory=1)
    tight.advance(20_000)
    assert tight.snapshot() == on_highway


def test_the_places_are_tried_in_order(tmp_path, monkeypatch):
    beside, chosen, golly = folders = [tmp_path / name for name in ("beside", "chosen", "golly")]
    for folder, state in zip(folders, (2, 1, 0), strict=True):
        folder.mkdir()
        (folder / "Test.rule").write_text(becomes(state))
    monkeypatch.setenv("LIFELAB_RULES", f"{tmp_path / 'absent'}{os.pathsep}{chosen}")
    monkeypatch.setattr(search, "_gollys_folders", lambda: [golly])
    pattern = beside / "one.rle"
    pattern.write_text("x = 1, y = 1, rule = Test\nA!\n" + becomes(0))
    assert lone_cell_after(pattern) == lone_cell_after(pattern, rule="Test:T5,5") == {}
    pattern.write_text("x = 1, y = 1, rule = test\nA!")
    for folder, expected in zip(folders, [{2: 1}, {1: 1}, {}], strict=True):
        assert lone_cell_after(pattern) == expected
        (folder / "Test.rule").unlink()
    with pytest.raises(InputError, match=rf"test\.rule was looked for in the pattern, beside it in .*{chosen.name}"):
        lifelab.load(pattern)


def test_a_users_file_comes_before_a_well_known_name_but_life_is_life(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_RULES", str(tmp_path))
    for name in "Maze", "WireWorld", "Life":
        (tmp_path / f"{name}.rule").write_text(becomes(2, name))
    (tmp_path / "HighLife.rule").write_text("@RULE HighLife\n@COLORS\n1 255 0 0")
    assert [Rule.parse(name).states for name in ("Maze", "WireWorld", "Life", "HighLife")] == [3, 3, 2, 2]


@pytest.mark.parametrize("name", ["../Test", "..\\Test", "{folder}/Test", "{folder}/Test.rule", "inner/../../Test"])
def test_a_patterns_rule_never_leads_to_another_folder(name, tmp_path):
    (tmp_path / "Test.rule").write_text(becomes(2))
    (tmp_path / "patterns" / "inner").mkdir(parents=True)
    pattern = tmp_path / "patterns" / "one.rle"
    folder = str(tmp_path).removeprefix(tmp_path.drive)  # In a rule, a drive's colon would begin a grid.
    pattern.write_text(f"x = 1, y = 1, rule = {name.format(folder=folder)}\nA!")
    with pytest.raises(InputError, match=r"rule|grid"):
        lifelab.load(pattern)
    assert lone_cell_after(pattern, rule=f"{tmp_path / 'Test.rule'}:T4,4") == {2: 1}, "but a user may give a path"


@pytest.mark.parametrize("ending, mark", [("\n", ""), ("\r\n", "\ufeff"), ("\r", "")])
def test_a_saved_pattern_carries_its_rule(tmp_path, file_of, ending, mark):
    text = mark + becomes(2) + "@NAMES\n1 seed # and a remark\n@COLORS\n0 0 255 255 0 0 blue to red\n0 1 2 3 dark\n"
    rule = Rule.from_file(file_of(text.replace("\n", ending), "Test.rule"))
    pattern = value_of({(3, 4): 1, (9, 9): 2}, rule)
    (tmp_path / "Test.rule").unlink()
    pattern.save(tmp_path / "saved.rle")
    again = lifelab.load(tmp_path / "saved.rle")
    assert again == pattern == lifelab.load(file_of(f"[code]\n{pattern.to_rle() * 2}[/code]").as_posix() + "#2")
    assert lifelab.Pattern.from_rle(pattern.to_rle()) == pattern
    assert lifelab.load(tmp_path / "saved.rle", rule="test") == pattern
    assert again.rule.state_names == {1: "seed"}
    assert again.rule.family.colours == {0: (1, 2, 3), 1: (0, 0, 255), 2: (255, 0, 0)}


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mcl"])
@pytest.mark.parametrize("rule", ["WireWorld", "LifeSuper", "Hutton32", "R3,C256,S2-9,B4", "/2/40", "B2o/S2m34H"])
def test_formats_keep_every_state(tmp_path, name, rule):
    pattern = value_of(random_cells(1, 70, 30, range(1, Rule.parse(rule).states)), rule)
    pattern.save(tmp_path / name)
    assert lifelab.load(tmp_path / name) == pattern


TREE = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n"
WIDE = "@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n" + "".join(
    f"var {name}={{{','.join(map(str, range(200)))}}}\n" for name in "abcd"
)


@pytest.mark.parametrize(
    "body, cause",
    [
        (HEAD + "1,0,0,0,2", "line 6: expected a transition of 6 states"),
        (HEAD + "1,0,0,3,0,2", "line 6: expected a state from 0 to 2, found 3"),
        (HEAD + "\n100092", "line 7: expected a state from 0 to 2, found 9"),
        (HEAD + "1,a,0,0,0,2", "line 6: expected a state, or a variable that is defined above"),
        (HEAD + "var a={1,2}\n1,0,0,0,0,a", "line 7: expected a new state"),
        (HEAD + "var a={}", "line 6: expected a list"),
        (HEAD + "100002\nn_states:2", "line 7: expected n_states to stay"),
        (HEAD + "0,0,0,0,0,1", "line 2: the rule turns empty space into state 1"),
        (HEAD.replace("3", "257"), "line 3: expected from 2 to 256 states"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: expected one of the neighborhoods"),
        (HEAD.replace("none", "rotate8"), "line 5: expected a symmetry of vonNeumann"),
        ("@TABLE\n100002", "line 3: expected n_states"),
        (WIDE + "1,a,a,b,b,c,c,d,d,1", "line 10: .* the limit of 671,088 transitions"),
        (HEAD + "\n" * 2**19, "line 2: the table is over the limit of 524,288 lines"),
        (TREE, "line 9: expected the 5 nodes of num_nodes, found 4"),
        (TREE + "5 3 4", "line 10: expected a node that is defined above"),
        (TREE + "5 3 1", "line 10: expected nodes of depth 4"),
        (TREE + "4 2 2", "line 10: expected the root"),
        (TREE + "5 3", "line 10: expected a node's depth and its 2 children"),
        (TREE.replace("1 0 1", "1 0 2") + "5 3 3", "line 6: expected a state from 0 to 1"),
    ],
    ids=lambda value: value.strip()[-30:],
)
def test_a_faulty_file_is_refused_with_its_name_its_line_and_the_cause(body, cause, file_of):
    file_of("@RULE Test\n" + body, "Test.rule")
    with pytest.raises(InputError, match=rf"Test\.rule: {cause}"):
        lifelab.load(file_of("x = 1, y = 1, rule = Test\nA!"))


@pytest.mark.parametrize("cell", "AB")
def test_a_fault_inside_a_pattern_has_the_patterns_line(cell, file_of):
    path = file_of(f"x = 1, y = 1, rule = Test\n{cell}!\n\n" + becomes(7))
    with pytest.raises(InputError, match="given: line 9: expected a state from 0 to 2"):
        lifelab.load(path)
    assert lifelab.load(path, rule="WireWorld").population == 1


def test_a_table_has_the_symmetries_that_it_declares():
    for (ring, symmetry), count in {
        ("Moore", "rotate4"): 4,
        ("Moore", "permute"): 8,
        ("vonNeumann", "reflect_horizontal"): 2,
        ("hexagonal", "rotate3"): 3,
        ("oneDimensional", "reflect"): 4,
    }.items():
        text = HEAD.replace("vonNeumann", ring).replace("none", symmetry)
        assert len(rule_of(text).family.symmetries) == count


def test_gollys_own_patterns_match_state_by_state(answers, monkeypatch):
    """GOLLY is the folder of Golly 5.1, with its Patterns and Rules."""
    rows = answers("golly5-patterns.csv")
    if not (golly := os.environ.get("GOLLY")):
        pytest.skip("GOLLY is not set")
    monkeypatch.setenv("LIFELAB_RULES", f"{golly}/Rules")
    for row in rows:
        simulation = Simulation.open(f"{golly}/Patterns/{row['path']}")
        assert sum(simulation.states.values()) == int(row["population"]), row["path"]
        simulation.advance(int(row["generations"]))
        states = simulation.states
        assert sum(states.values()) == int(row["population_after"]), row["path"]
        assert row["states_after"] in ("", " ".join(f"{state}:{count}" for state, count in states.items())), row["path"]
