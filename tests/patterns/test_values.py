import hashlib

import numpy as np
import pytest
from reference import at_origin, cells_of_rle

import lifelab
from lifelab import Board, InputError, Pattern
from lifelab.geometry.points import point
from lifelab.geometry.symmetry import symmetry_of
from lifelab.patterns.soups import SYMMETRIES


def test_a_pattern_knows_its_box():
    pattern = Pattern.from_cells([(5, -2), (3, 1), (5, -2)])
    assert (pattern.population, pattern.corner, pattern.width, pattern.height) == (2, (3, -2), 3, 4)
    assert list(Pattern.from_array(pattern.to_array()).cells()) == [(2, 0), (0, 3)]


def test_an_empty_pattern_works():
    empty = Pattern.from_cells([]).advance(5)
    assert (empty.population, empty.width, empty.to_array().shape) == (0, 0, (0, 0))


def test_a_board_is_indexed_x_then_y():
    board = Board.from_array([[0, 0, 1], [0, 0, 0]])
    assert (board.width, board.height, board[2, 0].alive, board[0, 1].alive) == (3, 2, True, False)
    with pytest.raises(IndexError):
        board[0, 2]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Pattern.from_cells([(1.5, 2)]),
        lambda: Pattern.from_cells([(2**63, 2)]),
        lambda: Pattern.from_array([[1], [1, 0]]),
        lambda: Pattern.from_array([["o"]]),
        lambda: Pattern.from_cells([(0, 0), (10**6, 10**6)]).to_array(),
        lambda: Pattern.from_cells([]).advance(-1),
        lambda: Board.random(0, 5),
        lambda: Board.random(70_000, 70_000),
        lambda: Board.from_rle("3o!"),
        lambda: lifelab.load("no such file.rle"),
    ],
)
def test_bad_input_is_refused(make):
    with pytest.raises(InputError):
        make()


def test_a_soup_is_its_seeds_digest():
    bits = np.unpackbits(np.frombuffer(hashlib.sha256(b"abc").digest(), np.uint8))
    assert lifelab.soup("abc") == Pattern.from_array(bits.reshape(16, 16))


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_its_symmetry(symmetry):
    group = symmetry[:4] if symmetry[:2] in ("D2", "D4") else symmetry[:2]
    assert symmetry_of(np.array([point(*cell) for cell in lifelab.soup("abc", symmetry=symmetry).cells()])) == group


def test_old_seeds_have_c2_2_turned():
    old, new = (lifelab.soup(seed, symmetry="C2_2") for seed in ("l_abc", "k_abc"))
    assert ((old.width, old.height), (new.width, new.height)) == ((32, 31), (31, 32))


def test_the_reference_soups(answers):
    for row in answers("hashsoups.jsonl"):
        assert at_origin(set(lifelab.soup(row["seed"], symmetry=row["symmetry"]).cells())) == cells_of_rle(row["rle"])


def splitmix64(key, number):
    value = (key + number * 0x9E3779B97F4A7C15) % 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


@pytest.mark.parametrize("density", [0, 0.1, 0.5, 0.37, 1])
@pytest.mark.parametrize("width", [5, 64, 97])
def test_a_random_board_follows_its_specification(width, density):
    key = int.from_bytes(hashlib.sha256(b"seed7").digest()[:8], "little")

    def number(x, y):
        group = y * -(-width // 64) + x // 64
        return sum((splitmix64(key, 32 * group + digit + 1) >> x % 64 & 1) << 31 - digit for digit in range(32))

    expected = [[number(x, y) < round(density * 2**32) for x in range(width)] for y in range(3)]
    assert Board.random(width, 3, density=density, seed="seed7") == Board.from_array(expected)
