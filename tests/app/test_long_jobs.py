import threading

import lifelab
from lifelab.app.model import document


def held(monkeypatch, name):
    """Makes a function of `document` wait until it is released."""
    function = getattr(document, name)
    begun, released, returned = (threading.Event() for _ in range(3))

    def slow(*arguments):
        begun.set()
        released.wait(60)
        result = function(*arguments)
        returned.set()
        return result

    monkeypatch.setattr(document, name, slow)
    return begun, released, returned


def test_escape_gives_up_a_slow_file_and_the_next_one_does_not_wait_for_it(start_app, monkeypatch):
    user = start_app("block")
    with monkeypatch.context() as patch:
        begun, released, returned = held(patch, "_load")
        user.model.document.open("pulsar")
    user.wait(begun.is_set)
    user.press("Esc")
    assert not user.model.document.reads
    user.model.document.open("glider")
    assert len(user.cells()) == 5
    released.set()
    user.wait(returned.is_set)
    assert user.cells() == set(lifelab.load("glider").cells())


def test_escape_gives_up_an_animation_and_keeps_the_old_file(start_app, monkeypatch, tmp_path):
    user = start_app("glider")
    film = tmp_path / "film.gif"
    film.write_bytes(b"GIF89a")
    begun, released, returned = held(monkeypatch, "_picture_of")
    user.model.document.export(film, ("white", "black"), 4)
    user.wait(begun.is_set)
    user.press("Esc")
    assert not user.model.document.writes
    released.set()
    user.wait(returned.is_set)
    user.settle()
    assert film.read_bytes() == b"GIF89a"
