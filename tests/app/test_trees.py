import lifelab
from lifelab.app.model import editing
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World
from lifelab.geometry.rectangles import Rectangle

GUN = "gosper-glider-gun"


def test_a_far_generation_is_reached_by_hashlife():
    world = World(Snapshot(lifelab.load(GUN)))
    while world.generation != 3 * 10**9:
        world.approach(3 * 10**9)
    assert world.now().field.population == 36 + 5 * 10**8


def test_the_window_shows_and_steps_a_macrocell_file(start_app, tmp_path):
    generation, simulation = 3 * 10**30, lifelab.Simulation.open(GUN)
    simulation.advance(generation)
    simulation.save(tmp_path / "gun.mc")
    user = start_app(tmp_path / "gun.mc")
    user.wait(lambda: user.game.frame and user.game.frame.cells.sum() > 200)  # the whole stream of gliders is in view
    user.game.step(30)
    user.wait(lambda: user.game.frame.generation == generation + 30)
    assert user.game.frame.population == simulation.population + 5
    assert user.window.playback.generation.text() == "3.000e30"


def test_a_pattern_too_large_to_list_can_be_drawn_on_and_cut():
    gun, area = lifelab.load(GUN).advance(3 * 10**30), Rectangle(-5, -5, 60, 30)
    far = (10**29, -(10**29))
    drawn = editing.painted(gun, [far], True)
    assert (drawn[far].alive, drawn.population) == (True, gun.population + 1)
    assert editing.painted(drawn, [far], False) == gun
    assert editing.cleared(gun, area) | editing.part_of(gun, area) == gun
    assert 36 <= editing.part_of(gun, area).population < 100
