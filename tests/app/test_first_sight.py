import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers, sampled_from

import lifelab
from lifelab.app.model import warm_up
from lifelab.app.model.density import FULL_BRIGHTNESS, brightness_of, counts_of
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.rows import Rows
from lifelab.geometry.rectangles import Rectangle


@settings(derandomize=True, deadline=None, max_examples=150)
@given(integers(1, 150), integers(1, 150), sampled_from([2, 4, 8, 16, 32, 64, 256]), integers(-3, 4), integers(-3, 4))
def test_every_form_of_cells_counts_its_squares_as_an_array_does(width, height, scale, left, top):
    rows = Rows.from_states(np.random.default_rng(width).integers(0, 2, (height, width), np.uint8))
    area = Rectangle(left * scale, top * scale, 5 * scale, 4 * scale)
    strips = rows.moved(-37, -21)
    for cells in rows, strips, Tree.of(strips):
        expected = cells.raster(area).reshape(4, scale, 5, scale).sum(axis=(1, 3))
        assert ((brightness_of(cells, area, scale) != 0) == (expected != 0)).all()
        if scale < 16 or not isinstance(cells, Tree):
            assert counts_of(cells, area, scale).tolist() == expected.tolist()


@pytest.mark.parametrize("scale", [64, 2**80])
def test_a_crowded_square_of_a_tree_is_brighter_than_a_sparse_one(scale):
    crowd = Tree.of(Rows.from_states(np.ones((30, 30), np.uint8))).moved(2, 2)
    tree = (
        crowd
        | crowd.moved(scale // 2, 0)
        | crowd.moved(0, scale // 2)
        | Tree.of(Rows.from_states(np.ones((1, 1), np.uint8))).moved(scale + 2, 2)
    )
    crowded, sparse, empty = brightness_of(tree, Rectangle(0, 0, 3 * scale, scale), scale)[0]
    assert FULL_BRIGHTNESS == crowded > sparse > empty == 0


@pytest.mark.parametrize(
    "options", [{}, {"board": "20x18"}, {"rule": "B3/S23:K20*,18"}, {"rule": "B3/S23:T0,18"}, {"rule": "B013/S23"}]
)
def test_a_run_goes_on_while_its_engine_compiles_and_the_engine_takes_over(monkeypatch, options):
    compiled = threading.Event()
    monkeypatch.setattr(warm_up, "_try_engine", lambda _: compiled.wait(60))
    start = lifelab.load("soup:a", **options)
    world = World(Snapshot(start))
    with monkeypatch.context() as patch:
        patch.delattr(lifelab.Simulation, "advance")
        while world.generation < 15:
            world.approach(15)
    compiled.set()
    while world.generation < 300:
        world.approach(300)
    assert world.now().field == start.advance(300)


@pytest.mark.parametrize(
    ("cells", "message"),
    [("2o$o!", "nothing has changed since generation 1."), ("o$bo$2bo!", "everything died at generation 2.")],
)
def test_a_run_stops_by_itself_while_its_engine_compiles(monkeypatch, start_app, file_of, cells, message):
    compiled = threading.Event()
    monkeypatch.setattr(warm_up, "_try_engine", lambda _: compiled.wait(60))
    monkeypatch.setattr("lifelab.app.model.endings.EndingSearch.ending", lambda *_: None)
    user = start_app(file_of(f"x = 0, y = 0\n{cells}"))
    user.press("Return")
    user.wait(lambda: "Stopped" in user.window.banner.text)
    compiled.set()
    assert message in user.window.banner.text
    assert not user.game.is_running
