import colorsys
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import lifelab
from lifelab import Board, InputError, Pattern, Simulation
from lifelab.views.tilings import tiling_of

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


def colours_along(path, cell_size):
    pixels = np.array(Image.open(path).convert("RGB"))[cell_size // 2, cell_size // 2 :: cell_size]
    return [tuple(pixel) for pixel in pixels.tolist()]


@pytest.mark.parametrize("cell_size", [1, 10])
def test_dying_cells_go_round_the_hues_and_fade(cell_size, tmp_path):
    board = Board.from_array([[1, 2, 128, 255, 0]], rule="/2/256")
    lifelab.draw(board, tmp_path / "b.png", cell_size=cell_size, colours="red,black")
    colours = colours_along(tmp_path / "b.png", cell_size)
    hues, _, values = zip(*(colorsys.rgb_to_hsv(*colour) for colour in colours), strict=True)
    assert 255 == values[0] > values[1] > values[2] > values[3] > values[4] == 0
    assert np.diff(hues[:4]).min() > 0.1
    lifelab.draw(board, tmp_path / "b.svg", colours="red,black")
    fills = [path.get("fill") for path in ElementTree.parse(tmp_path / "b.svg").getroot() if "z" in path.get("d", "")]
    assert fills == ["#" + bytes(colour).hex() for colour in colours[:4]]


def test_a_rule_has_its_own_colours_unless_others_are_given(tmp_path):
    board = Board.from_array([[0, 1, 2, 3]], rule="WireWorld")
    lifelab.draw(board, tmp_path / "b.png", cell_size=8)
    assert colours_along(tmp_path / "b.png", 8)[1:] == [(0, 128, 255), (255, 255, 255), (255, 128, 0)]
    lifelab.draw(board, tmp_path / "b.png", cell_size=8, colours="red,blue")
    assert colours_along(tmp_path / "b.png", 8) == [(0, 0, 255), (255, 0, 0), (255, 255, 255), (255, 128, 0)]


def test_all_256_states_of_a_table_have_a_colour(tmp_path, file_of):
    rule = file_of("@RULE Wide\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none", "Wide.rule")
    lifelab.draw(Board.from_array([range(256)], rule=lifelab.Rule.from_file(rule)), tmp_path / "b.png", cell_size=8)
    assert len(set(colours_along(tmp_path / "b.png", 8))) > 200


def test_from_afar_a_square_shows_a_live_state_before_a_mark():
    simulation = Simulation(Pattern.from_array([[2, 3, 4, 2, 0, 6, 0, 0]], rule="LifeHistory"))
    assert simulation.state_window(0, 0, 4, 1, scale=2).tolist() == [[3, 2, 6, 0]]


@pytest.mark.parametrize(("rule", "corners", "touching"), [("B2/S34H", 6, 6), ("R1,C2,S1,B1,NL", 3, 3)])
def test_cells_have_the_shape_of_their_lattice(rule, corners, touching, tmp_path):
    tiling = tiling_of(lifelab.Rule.parse(rule).family.lattice, 5, 5, 0)
    numbers = tiling.painted(np.arange(1, 26, dtype=np.uint8).reshape(5, 5), 40, None).astype(int)
    pairs = np.concatenate([np.stack([one[1:].ravel(), one[:-1].ravel()], 1) for one in (numbers, numbers.T)])
    others = Counter(pairs[(pairs == 13).sum(axis=1) == 1].sum(axis=1) - 13 - 1)
    sides = {(number % 5 - 2, number // 5 - 2) for number, length in others.items() if length > 9}
    assert len(sides) == touching
    assert sides <= lifelab.Rule.parse(rule).family.neighbourhood
    assert (0, -1) in sides
    lifelab.draw(Pattern.from_cells([(0, 0)], rule=rule), tmp_path / "p.svg")
    outline = ElementTree.parse(tmp_path / "p.svg").getroot()[1].get("d")
    assert len(re.findall(r"[hv]|[ -]\.\d{3}(?!\d)", re.sub(r"v-?[.\d]+", "v", outline))) + 1 == corners
