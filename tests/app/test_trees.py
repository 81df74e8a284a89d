import lifelab
from lifelab.app.model.history import Snapshot
from lifelab.app.model.world import World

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
