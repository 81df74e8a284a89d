"""The row search. A false "none" is its worst fault, so it is held to brute force, to SAT and to itself."""

import signal
import sqlite3
import sys
import threading
from contextlib import closing
from itertools import islice, product
from math import inf

import pytest
import reference
from random_rules import identity, phases_of, random_rule

from lifelab import InputError, Rule, find
from lifelab.find import widths
from lifelab.find.rows import search as search_module
from lifelab.find.rows.layout import Mirror, ShipCase
from lifelab.find.rows.search import RowSearch
from lifelab.find.rows.store import ShipStore
from lifelab.find.rows.walk import Method

# These turned up when small random starts were run in random rules.
SHIPS = [
    (1, 1, "asymmetric", "2o$2bo$o!", "B2ae3kry4jqy6n/S2ei3jn4jt5r6cei8"),
    (1, 1, "even", "b2o2$o2bo!", "B2aik3cik4acjwz5ay6cei/S2a3n4jw5cjkr6ac"),
    (1, 1, "gutter", "2ob2o$bobo!", "B2a3cy4kw5ci6ae8/S2eik3ceijq4-aqwyz5a6ac7e"),
    (1, 1, "odd", "2ob2o$2bo$o3bo!", "B2aei3ejqr4ceiz5ceiry6ei/S1c2a3ciy4aei5aen6ai7e"),
    (2, 1, "asymmetric", "bo$obo!", "B2e3iqr4aeitz5q7c/S01c2ce3a4qw5q6cn8"),
    (2, 1, "even", "4o$o2bo!", "B2e3inqry4r5jkqr6a/S1c2ekn3en4jn5y7c"),
    (2, 1, "gutter", "bo3bo$obobobo$2bobo!", "B2e3ceir4q5in6ci8/S1e2c3ir4ceqrwy5iqy6e"),
    (2, 1, "odd", "obo$bo!", "B2a3e4ikqwy5ck6kn/S1c2c3e4inqy5en6ci"),
    (2, 2, "asymmetric", "b2o$o!", "B2aei3i4aeinqr5ijy6ek7e/S2i3nqr4cqrz5ijnqy6ain7e"),
    (2, 2, "even", "b2o$b2o$o2bo!", "B2a4inr6ai/S1c2ek3jkq4t5acny6n"),
    (2, 2, "gutter", "2ob2o$bobo$o3bo!", "B2an3aijry4nq5-ceir6n78/S1e2ek3iky4ikryz5cijy6ek"),
    (2, 2, "odd", "2ob2o$2bo!", "B2-ce3k4c5qr6i7e/S2ei3cir4jk5nr6ai"),
    (3, 1, "asymmetric", "3o$bo!", "B2-an3cr4c5iry6-ak7e/S12ac3cijqy4e5ekn"),
    (3, 1, "even", "4o$b2o$b2o!", "B2ckn3-cry4aciknr5cnq6-a8/S12n3aer4aqrwy5-enry6-ac"),
    (3, 1, "odd", "bo$3o!", "B2c3-cjkr4aceijr5-ainq6eik/S02ci4ew5ijkq6in7c"),
    (3, 2, "odd", "3o2$obo!", "B2acn3aejny4act5ejkn6-ak7e8/S1c2cin3cijk4ceijkz5ckq6ek"),
    (3, 3, "asymmetric", "3o$bo$o!", "B2ac3aiq4e/S3en4crz5cny6n8"),
    (3, 3, "even", "2o2b2o2$b4o!", "B2ak4aeknz5j6i/S02c3ik4eir5j"),
    (3, 3, "gutter", "2ob2o$bobo$bobo!", "B2ai3anry4ceqz5cj6a8/S2e3jn4iky5ijkq6i"),
    (3, 3, "odd", "2o3b2o$b2ob2o$2bobo!", "B2aci3ci4w5nq7e/S1c2e3ej5ar6ci"),
    (4, 1, "asymmetric", "obo$bo!", "B2cei3ej4ciy5a6c8/S1e3-cekn4aqw5a6n7c8"),
    (4, 1, "even", "2b2o$bo2bo$2o2b2o!", "B2ci3-ekn4cr5aj6c/S01e2akn3aenq4qty5-cij"),
    (4, 1, "odd", "bo$3o$obo!", "B2c3-jnqr4ceik5jkry6akn7e/S02ai3-ijnr4it5ijr6-c"),
    (4, 2, "asymmetric", "3o$bo!", "B2en3aeikr4aeiy5acjky7/S2-i3ajnr4-acenw5aknqr6-c78"),
    (4, 2, "odd", "bo$obo!", "B2-ai3akry4cijkw5-ei6-k/S01e2an3aijny4ejqy5c6ck7e"),
    (4, 4, "asymmetric", "2o2$o!", "B2acn3c4atwy5c6akn/S2ci3eiqr4y5n6a7"),
    (4, 4, "even", "b2o$o2bo!", "B2-ei3cqy4ijkqrty5acq6ek/S01c2ek3kr4cj5nr"),
    (4, 4, "gutter", "2o3b2o$bo3bo$o5bo!", "B2a3q4cnt5an/S2ikn3e4j5k6c"),
    (4, 4, "odd", "2ob2o$bobo$o3bo!", "B2akn3n4air5n6k7/S02k3cn4ekqr5ar6k8"),
    (5, 1, "asymmetric", "3o$obo!", "B2in3-ejky4aejktz5ceknr6i78/S012a3cij4ijkqr5e6a8"),
    (5, 1, "even", "2o2b2o$ob2obo!", "B2k3aijn4cz5kq6a/S01e2ain3er4aij5c6ce"),
    (5, 1, "odd", "o3bo$o3bo$bobo!", "B2cei3cn4aek5aiky6ce7c8/S12ek3ry4ceikq5ey7c8"),
    (5, 2, "odd", "3o$bo!", "B3aeinr4eikrtwz5acenq6kn7c8/S02ei3acikn4acinqtz5ey6aik7"),
    (6, 1, "even", "b2o2$4o!", "B2-ak3-eq4aceirz5ciknq6cn78/S02aik3cejn4-cknqr5cijk6ace7e"),
    (6, 1, "odd", "obo$3o$bo!", "B2-an3kq4aejkwz5ein6in7c/S1e2cin3ijqy4einryz5-jnq6-an7c"),
    (6, 2, "asymmetric", "obo$o!", "B2ce3en4cqwz/S13aq4ck5acjq6a"),
    (6, 2, "odd", "obo$3o$bo!", "B3aeik4acenr5aciy6i78/S12ai3aek5akqry6k"),
    (6, 6, "gutter", "2o3b2o$2bobo$o5bo!", "B2ak4akr5r6c/S2k3iqr4er5aein"),
    (6, 6, "odd", "2ob2o$bobo!", "B2a4iqw5-cjqr6ck/S1c2k4ciwy"),
    (7, 1, "asymmetric", "3o$2o$bo!", "B2eik3-qry4ijqtwyz5cknqr6ikn/S12-ci3-ak4iknqtw5jnqy6aik7e8"),
    (7, 1, "even", "o2bo$b2o$4o!", "B2ce3-aenq4aertw5cqy6ckn7c8/S02ac3jn4-ajrwy5-acer6ak"),
    (7, 1, "odd", "bobo2$o3bo!", "B2ckn3aeiq4ajty5ceny6-ae7c8/S1e2aek3nqy4actyz5iq6cek7"),
    (7, 2, "odd", "bobo$o3bo$obobo!", "B2c3acjn4aeqtwz5cikr6-cn8/S12-ci3aeijq4aiz5aq6ae"),
    (7, 3, "even", "4o$o2bo!", "B2-a3ciknr4-aeqy5cekr6c7e/S12-in3jk4cijty5acejr6-an7e8"),
    (8, 1, "odd", "bo$obo!", "B2-an3ciknq4er5cejnq6k8/S1c2cn3aijny4aceijkr5aciy6an"),
    (8, 2, "asymmetric", "3o$2o$2bo!", "B2eik3ceiqy4ajktwy5ak6-e7c8/S012ce3ci4inqty5ejny6n7c8"),
    (8, 2, "even", "4o$4o$o2bo!", "B2ikn3aciry4ceiqtwz5-ajn6-in7c/S12ain3-ajk4-enw5eiqy6k"),
    (8, 2, "odd", "bobo$2ob2o!", "B2-a3-cikn4nrtyz5-jkq6ak78/S2-ei3cjknq4jnqrtwz5-enqy6-ac8"),
]
RULES_WITH_SHIPS = [ship[-1] for ship in SHIPS if ship[0] <= 4]
MOTIONS = [(period, shift) for period in range(1, 5) for shift in range(1, period + 1)]


def finished(case, *, memory=2**26, **options):
    search = RowSearch(case, memory=memory, **options)
    for _ in search.batches(inf):
        pass
    return search


def life(period, shift, columns, mirror):
    return ShipCase(Rule.parse("B3/S23"), period, shift, columns, Mirror(mirror))


def span(phases, axis):
    return {cell[axis] for phase in phases for cell in phase}


@pytest.mark.parametrize(
    ("rule", "speed", "period", "width", "symmetry", "outcome"),
    [
        ("B3/S23", "c/2", 2, 19, "D2_+", "none"),
        ("B3/S23", "c/2", 2, 21, "D2_+", "found"),
        ("B3/S23", "c/2", 4, 4, "C1", "none"),
        ("B3/S23", "c/2", 4, 5, "C1", "found"),
        ("B3/S23", "c/3", 3, 10, "D2_+", "none"),
        ("B3/S23", "c/3", 3, 12, "D2_+", "found"),
        ("B3/S23", "c/3", 3, 13, "D2_+", "none"),
        ("B3/S23", "c/3", 3, 13, "C1", "found"),
        ("B3/S23", "c/3", 3, 9, "C1", "none"),
        ("B3/S23", "c/4", 4, 11, "D2_+", "none"),
        ("B3/S23", "c/4", 4, 12, "D2_+", "none"),
        ("B3/S23", "c/4", 4, 13, "D2_+", "found"),
        ("B3/S23", "2c/5", 5, 13, "D2_+", "none"),
        ("B3/S23", "2c/5", 5, 15, "D2_+", "found"),
        ("B3678/S34678", "c/3", 3, 12, "D2_+", "found"),
        ("B3/S2-i34q", "c/5", 5, 7, "D2_+", "found"),
    ],
)
def test_the_known_widths(rule, speed, period, width, symmetry, outcome):
    found = find.ship(period, speed=speed, width=width, symmetry=symmetry, rule=rule)
    assert (found.outcome, found.width, found.box) == (outcome, width, None)
    if found.pattern:
        columns = span(phases_of(found, rule), 0)
        assert max(columns) - min(columns) < width


@pytest.mark.parametrize(("period", "shift", "mirror", "body", "rule"), SHIPS)
def test_no_ship_of_brute_force_is_missed(period, shift, mirror, body, rule, monkeypatch):
    monkeypatch.setattr(search_module, "_STEPS_WORTH_DROPPING", 0)
    phases = [reference.plane(reference.cells_of_rle(body), rule, generation) for generation in range(period + 1)]
    assert phases.pop() == reference.moved(phases[0], 0, -shift)
    width = max(span(phases, 0)) - min(span(phases, 0)) + 1
    case = ShipCase(Rule.parse(rule), period, shift, Mirror(mirror).columns_in(width), Mirror(mirror))
    for method in [Method.PHOTONS] if shift == period else [Method.SETS, Method.COLUMNS]:
        assert finished(case, method=method).first_ship()
    symmetry = {"symmetry": "C1" if mirror == "asymmetric" else "D2_+", "gutter": mirror == "gutter"}
    listed = find.all_ships(period, speed=f"(0,-{shift})c/{period}", width=width, rule=rule, limit=15, **symmetry)
    every = [identity(phases_of(ship, rule)) for ship in listed.finds]
    assert every.count(identity(phases)) == 1


@pytest.mark.parametrize(("seed", "rule"), list(enumerate(RULES_WITH_SHIPS[::10])))
def test_found_and_none_are_those_of_sat(seed, rule):
    for period, shift in MOTIONS:
        options = {"speed": f"(0,-{shift})c/{period}", "rule": rule}
        width, symmetry = [(3, "C1"), (5, "D2_+"), (4, "D2_+")][(seed + period + shift) % 3]
        by_rows = [find.ship(period, width=each, symmetry=symmetry, **options) for each in (width, width - 1)]
        rows = [span(phases_of(found, rule), 1) for found in by_rows if found.pattern]
        length = min([max(each) - min(each) + 1 + shift for each in rows], default=7)
        if length <= 12:
            by_sat = find.ship(period, box=(width, length), symmetry=symmetry, **options)
            assert by_sat.outcome == ("found" if rows else "none")


def plain_search(case):
    """The least length of a ship, from the definition alone: every row is tried, and nothing looks ahead."""
    period, shift, rule = case.period, case.shift, str(case.rule)
    table, _ = reference.table_and_states(rule)
    rows = [(0, 0, *map(int, cells), 0, 0) for cells in case.cells(range(2**case.columns))]
    below = {}
    for three in product(rows, repeat=3):
        result = [table[tuple(cell for row in three for cell in row[x : x + 3])] for x in range(case.width + 2)]
        below.setdefault((*three[:2], (0, *map(int, result), 0)), []).append(three[2])
    empty = (rows[0],) * (2 * period)
    level, seen = {empty}, {empty}
    for length in range(1, 10**6):
        level = {
            (*state[1:], row)
            for state in level
            for row in below.get((state[0], state[period], state[period + shift]), ())
        }
        if empty in level and length > 1:
            return length
        level -= seen
        seen |= level
        if not level:
            return None


@pytest.mark.parametrize("mirror", Mirror)
@pytest.mark.parametrize("rule", RULES_WITH_SHIPS[1::4])
def test_both_look_aheads_keep_the_shortest_ship(rule, mirror, monkeypatch):
    monkeypatch.setattr(search_module, "_STEPS_WORTH_DROPPING", 0)
    for period, shift in (2, 1), (3, 1), (3, 2), (4, 1), (5, 2):
        case = ShipCase(Rule.parse(rule), period, shift, 3 if period < 4 else 2, mirror)
        shortest = plain_search(case)
        for method in Method.SETS, Method.COLUMNS:
            ship = finished(case, method=method).first_ship()
            assert (ship and -(-len(ship) // period)) == (shortest and -(-shortest // period))


@pytest.mark.parametrize(
    "case",
    [life(2, 1, 11, "odd"), life(3, 1, 9, "asymmetric"), life(4, 2, 7, "asymmetric"), life(4, 1, 7, "gutter")]
    + [ShipCase(Rule.parse(random_rule(seed)), 6, seed % 5 + 1, 4, Mirror.EVEN) for seed in range(40, 45)],
    ids=str,
)
def test_the_methods_and_the_threads_agree(case):
    by_sets = finished(case, method=Method.SETS, threads=3)
    assert by_sets.first_ship() == finished(case, method=Method.COLUMNS).first_ship()


@pytest.mark.parametrize(("case", "exists"), [(life(4, 1, 7, "odd"), True), (life(4, 1, 6, "even"), False)], ids=str)
@pytest.mark.parametrize("memory", [0, 20_000])
def test_little_memory_gives_the_same_answer(case, exists, memory):
    search = RowSearch(case, memory=memory, method=Method.SETS)
    largest = max(len(search.tree) for _ in search.batches(inf))
    assert bool(search.first_ship()) == exists
    assert search.position.horizon > 0
    assert largest <= max(search.tree.capacity, 1)


def test_what_branches_off_a_loop_is_not_searched_once_for_each_phase(monkeypatch):
    monkeypatch.setattr(search_module, "_STEPS_WORTH_DROPPING", 0)
    search = finished(life(6, 1, 6, "even"))
    assert (search.first_ship(), search.position.depth < 60) == (None, True)


def test_a_wick_does_not_hold_up_a_depth_first_search():
    for seed, mirror in product(range(50, 60), Mirror):
        case = ShipCase(Rule.parse(random_rule(seed)), 2, 1, 4, mirror)
        assert bool(finished(case, memory=0).first_ship()) == bool(finished(case).first_ship())


@pytest.mark.parametrize(("speed", "displacement"), [("c/2o", (0, -2)), ("(1,0)c/2", (2, 0)), ("(0,1)c/2", (0, 2))])
def test_with_no_width_the_narrowest_is_found(speed, displacement):
    found = find.ship(speed=speed)
    assert (found.name, found.width, found.displacement) == ("lightweight spaceship", 5, displacement)
    assert len(phases_of(found, "B3/S23")) == 4


def test_a_gutter_stays_empty():
    found = find.ship(speed="c/3", gutter=True)
    columns = span(phases_of(found, "B3/S23"), 0)
    assert (min(columns) + max(columns)) / 2 not in columns
    assert found.width % 2 == 1


def test_a_list_has_single_ships_with_the_shortest_first():
    only = find.all_ships(speed="c/2", width=5)
    assert ([ship.name for ship in only.finds], only.stopped_by) == (["lightweight spaceship"], None)
    some = find.all_ships(4, speed="c/2", width=7)
    assert {ship.name for ship in some.finds} == {f"{size}weight spaceship" for size in ("light", "middle", "heavy")}
    endless = find.all_ships(2, speed="c/2", width=21, symmetry="D2_+", limit=6)
    heights = [ship.pattern.height for ship in endless.finds]
    assert (len(heights), endless.stopped_by) == (6, "limit")
    assert heights[0] == min(heights)
    assert find.all_ships(speed="c/3", width=6).outcome == "none"


def test_a_list_does_not_depend_on_memory(monkeypatch):
    def codes():
        return {ship.code for ship in find.all_ships(speed="c/3", width=12, symmetry="D2_+", limit=5).finds}

    expected = codes()
    monkeypatch.setattr(widths, "RowSearch", lambda case, **given: RowSearch(case, **given | {"memory": 60_000}))
    assert codes() == expected


@pytest.mark.parametrize("wants_all", [False, True])
def test_a_search_goes_on_from_wherever_it_was_saved(tmp_path, monkeypatch, wants_all):
    monkeypatch.setattr(search_module, "_STEPS_A_BATCH", 200)
    case, store = life(3, 1, 6, "even"), ShipStore(tmp_path / "ships.db")
    whole = finished(case, wants_all=wants_all)
    runs = 0
    while (runs := runs + 1) < 200:
        search = RowSearch(case, memory=2**26, wants_all=wants_all)
        store.resume(search)
        if not list(islice(search.batches(inf), 4)):
            break
        store.save(search)
    assert 2 < runs < 199
    assert search.first_ship() == whole.first_ship() is not None


def test_a_store_answers_only_for_the_searches_in_it(tmp_path):
    options = {"speed": "c/3", "symmetry": "D2_+", "store": tmp_path / "ships.db"}
    first = [find.ship(width=width, **options) for width in (10, 12)]
    assert [find.ship(width=width, timeout=0, **options) for width in (10, 12)] == first
    assert find.ship(width=12, rule="B36/S23", timeout=0, **options).outcome == "not decided"
    with closing(sqlite3.connect(options["store"])) as database, database:
        database.execute("UPDATE pieces SET data = zeroblob(length(data)) WHERE kind = 'nodes'")
    with pytest.raises(InputError, match="damaged"):
        find.ship(width=12, **options)


def test_another_file_is_not_taken_for_a_store(file_of):
    notes = file_of("bo$2bo$3o!\n")
    with closing(sqlite3.connect(notes.with_name("other.db"))) as database:
        database.execute("CREATE TABLE mine (x)")
    for path in notes, notes.with_name("other.db"):
        before = path.read_bytes()
        with pytest.raises(InputError, match="store of ship searches"):
            find.ship(speed="c/3", width=5, store=path)
        assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_ctrl_c_stops_every_thread_and_saves(tmp_path, monkeypatch):
    monkeypatch.setattr(widths, "_SECONDS_BETWEEN_REPORTS", 0)
    threads, reports = threading.active_count(), []

    def report(progress):
        reports.append(progress)
        if progress.case == "c/5, even width 14" and progress.depth == 3:
            signal.raise_signal(signal.SIGINT)

    options = {"speed": "c/5", "width": 14, "symmetry": "D2_+", "store": tmp_path / "ships.db", "threads": 2}
    with pytest.raises(KeyboardInterrupt):
        find.ship(progress=report, **options)
    assert threading.active_count() <= threads
    search = RowSearch(life(5, 1, 7, "even"), memory=2**26)
    ShipStore(options["store"]).resume(search)
    assert (search.position.depth, search.queue) == (3, reports[-1].queue)
    assert reports[-1].partial.population > 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 23}, "from 1 to 22"),
        ({"width": 45, "symmetry": "D2_+"}, "from 1 to 44"),
        ({"width": 8, "gutter": True}, "odd width"),
        ({"width": 8, "box": "5x5"}, "takes no box"),
        ({"width": 8, "speed": "c/4d"}, "orthogonal ships"),
        ({"width": 8, "symmetry": "D2_x"}, "C1 or D2_"),
        ({"width": 8, "rule": reference.HEXAGONAL}, "isotropic"),
        ({"width": 8, "rule": reference.STROBING}, "steady background"),
    ],
)
def test_a_wrong_search_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        find.ship(**options)
