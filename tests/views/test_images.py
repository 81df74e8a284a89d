import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import lifelab
from lifelab import Board, InputError, Pattern, Simulation

BOARD = Board.random(13, 7, seed=1)


def lit(image, cell_size=1):
    """Which cells are red at their centres."""
    pixels = np.array(image.convert("RGB"))[cell_size // 2 :: cell_size, cell_size // 2 :: cell_size]
    return (pixels == (255, 0, 0)).all(axis=2).tolist()


@pytest.mark.parametrize("cell_size", [1, 3, 10])
def test_a_png_shows_each_cell(cell_size, tmp_path):
    lifelab.draw(BOARD, tmp_path / "b.png", cell_size=cell_size, colours="red,white")
    assert lit(Image.open(tmp_path / "b.png"), cell_size) == BOARD.to_array().tolist()


def test_an_svg_shows_each_cell_and_a_name_as_text(file_of, tmp_path):
    lifelab.draw(Simulation.open(file_of("#N <b>&\x1b\n" + BOARD.to_rle())), tmp_path / "b.svg")
    title, _, cells, *_ = ElementTree.parse(tmp_path / "b.svg").getroot()
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", cells.get("d"))]
    assert [(x + dx, y) for x, y, length in runs for dx in range(length)] == list(BOARD.to_pattern().cells())
    assert title.text == "<b>&\\x1b"


def test_a_gif_shows_each_generation(tmp_path):
    lifelab.draw(BOARD, tmp_path / "b.gif", cell_size=1, colours=("red", "white"), generations=4, delay=70)
    frames = [(lit(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(Image.open(tmp_path / "b.gif"))]
    assert frames == [(BOARD.advance(generation).to_array().tolist(), 70) for generation in range(5)]


@pytest.mark.parametrize(
    ("name", "generations", "frames"), [("pulsar", None, 3), ("glider", None, 101), ("glider", 600, 201)]
)
def test_a_gif_holds_the_whole_run_in_few_frames(name, generations, frames, tmp_path):
    lifelab.draw(lifelab.load(name), tmp_path / "p.gif", generations=generations, cell_size=1, colours="red")
    image = Image.open(tmp_path / "p.gif")
    assert image.n_frames == frames
    assert min(np.sum(lit(frame)) for frame in ImageSequence.Iterator(image)) == lifelab.load(name).population


@pytest.mark.parametrize("cells", [[], [(0, 0), (2**60, 2**59)]])
def test_any_pattern_is_scaled_to_fit(cells, tmp_path):
    lifelab.draw(Pattern.from_cells(cells), tmp_path / "p.png", colours="red")
    image = Image.open(tmp_path / "p.png")
    assert (max(image.size) <= 2048, np.sum(lit(image))) == (True, len(cells))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("b.rle", {}, ".png"), ("b.png", {"cell_size": 1000}, "limit"), ("b.svg", {"colours": '"/>'}, "colour")],
)
def test_a_refused_picture_leaves_the_old_file(name, options, cause, file_of):
    with pytest.raises(InputError, match=cause):
        lifelab.draw(BOARD, path := file_of("old", name), **options)
    assert path.read_text() == "old"


@pytest.mark.parametrize("cell_size", [1, 10])
def test_dying_cells_fade_towards_the_background(cell_size, tmp_path):
    board = Board.from_array([[1, 2, 128, 255, 0]], rule="/2/256")
    lifelab.draw(board, tmp_path / "b.png", cell_size=cell_size, colours="red,black")
    reds = np.array(Image.open(tmp_path / "b.png").convert("RGB"))[cell_size // 2, cell_size // 2 :: cell_size, 0]
    assert 255 == reds[0] > reds[1] > reds[2] > reds[3] > reds[4] == 0
    lifelab.draw(board, tmp_path / "b.svg", colours="red,black")
    fills = [path.get("fill") for path in ElementTree.parse(tmp_path / "b.svg").getroot() if "z" in path.get("d", "")]
    assert fills == [f"#{red:02x}0000" for red in reds[:4]]
