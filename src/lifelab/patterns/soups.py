"""Soups from their seeds. In Catagolue's, the SHA-256 of the seed is a block of 256 cells."""

import secrets
from functools import lru_cache

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted
from lifelab.cells.packed import words_in_row
from lifelab.cells.strips import Strips
from lifelab.engines.window.cells import empty_window, load_window, merged, store_window
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Struct, Words
from lifelab.patterns.random_boards import fill_at_random
from lifelab.patterns.seed_digests import Seeds, digests
from lifelab.patterns.soup_shapes import SYMMETRIES as SYMMETRIES
from lifelab.patterns.soup_shapes import Placed, SoupShape
from lifelab.patterns.soup_shapes import parse_symmetry as parse_symmetry
from lifelab.rules.rule import LIFE, Rule

# A soup of one of the square's symmetries fits the 32x32 square with this corner.
CORNER = -16
_SIDE = 32
_DIGEST_BITS = 256
_LONGEST_SEED = 1000
_DIGITS_OF_NUMBER = len(str(limits.SOUPS))


def check_seed(seed: str | int | None) -> str:
    """A seed that is made up ends in `_`, so that no other seed shares its soups."""
    if seed is None:
        return secrets.token_hex(5) + "_"
    # A census puts each start's number after its own seed.
    _check_seed_text(str(seed), _LONGEST_SEED + _DIGITS_OF_NUMBER * str(seed)[_LONGEST_SEED:].isdecimal())
    return str(seed)


def check_census_seed(seed: str | int | None) -> str:
    """It must leave room for a start's number."""
    text = check_seed(seed)
    _check_seed_text(text, _LONGEST_SEED)
    return text


def _check_seed_text(seed: str, longest: int) -> None:
    if not seed.isprintable() or len(seed) > longest:
        raise InputError(
            "a seed must be printable text of at most {longest_seed:,} characters, not {seed}",
            longest_seed=_LONGEST_SEED,
            seed=quoted(seed),
        )


def soup_cells(seed: str, shape: SoupShape, rule: Rule) -> Strips:
    shape.check(rule)
    cells = cells_of_soups([seed], shape, rule)
    return Strips.from_points(cells.xs, cells.ys)


def cells_of_soups(seeds: Seeds, shape: SoupShape, rule: Rule) -> Placed:
    """The source of each cell is the index of its seed. The seeds of one call must begin alike."""
    if shape.size is None or shape.density is None:
        images = _images_of_bits(shape, rule, _is_sideways(next(iter(seeds))))
        bits = np.unpackbits(np.frombuffer(digests(seeds), np.uint8)).reshape(-1, _DIGEST_BITS)
        soups, live = np.nonzero(bits[:, images.sources])
        return Placed(images.xs[live], images.ys[live], soups)
    width, height = shape.size
    blocks = np.zeros((len(seeds) * height, words_in_row(width)), np.uint32)
    fill_at_random(blocks, seeds, shape.size, shape.density)
    xs, rows = Strips.from_rows(blocks).points().T
    cells = shape.place(xs, rows % height, rule, is_sideways=_is_sideways(next(iter(seeds))))
    return cells._replace(sources=rows[cells.sources] // height)


def _is_sideways(seed: str) -> bool:
    return seed.startswith("l_")


@lru_cache(16)
def _images_of_bits(shape: SoupShape, rule: Rule, is_sideways: bool) -> Placed:
    ys, xs = np.divmod(np.arange(_DIGEST_BITS), shape.block.width)
    return shape.place(xs, ys, rule, is_sideways=is_sideways)


def fits_a_window(shape: SoupShape, rule: Rule) -> bool:
    """Whether `soup_rows` can make its soups."""
    return shape.size is None and all(np.ptp(axis) < _SIDE for axis in _images_of_bits(shape, rule, False)[:2])


def digest_images(symmetry: str, seed: str, rule: Rule = LIFE) -> Words:
    """For each bit of a digest, the 32 rows of the cells that it makes alive."""
    return _rows_of_bits(symmetry, rule, _is_sideways(seed))


@lru_cache(16)
def _rows_of_bits(symmetry: str, rule: Rule, is_sideways: bool) -> Words:
    xs, ys, bits = _images_of_bits(SoupShape(symmetry), rule, is_sideways)
    left, top = (min(max(CORNER, axis.max() - _SIDE + 1), axis.min()) for axis in (xs, ys))
    rows = np.zeros((_DIGEST_BITS, _SIDE), np.uint32)
    np.bitwise_or.at(rows, (bits, ys - top), (1 << (xs - left)).astype(np.uint32))
    return rows


class _Order(Struct):
    count: int
    bits: Words  # eight words a soup, with bit 0 first
    images: Words
    rows: Words


@kernel
def overlay_images(order: _Order) -> None:
    for soup in range(order.count):
        rows = empty_window()
        for word in range(8):
            bits = order.bits[8 * soup + word]
            while bits:
                rows = merged(rows, load_window(order.images, (32 * word + lowest_one(bits)) * _SIDE))
                bits &= bits - 1
        store_window(order.rows, soup * _SIDE, rows)


def soup_rows(seeds: Seeds, symmetry: str, rule: Rule = LIFE) -> Words:
    """For each seed, the 32 rows of its soup. The seeds of one call must begin alike."""
    order = _Order()
    bits = np.unpackbits(np.frombuffer(digests(seeds), np.uint8))
    order.count = len(seeds)
    order.bits = np.packbits(bits, bitorder="little").view("<u4")
    order.images = digest_images(symmetry, next(iter(seeds)), rule)
    order.reserve(rows=len(seeds) * _SIDE)
    compiled(overlay_images)(order)
    return order.rows.reshape(-1, _SIDE)
