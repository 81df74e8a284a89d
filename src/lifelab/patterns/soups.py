"""Catagolue's hashsoups: the SHA-256 of a seed as a 16x16 square, repeated under a symmetry."""

import hashlib
import secrets
from collections.abc import Iterable
from functools import cache

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted
from lifelab.engines.window.cells import empty_window, load_window, merged, store_window
from lifelab.geometry.symmetry import SUBGROUPS
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Struct, Words

Place = tuple[int, int]
# Every soup fits the 32x32 square with this corner.
CORNER = -16
_SIDE = 32
_LONGEST_SEED = 1000
_DIGITS_OF_NUMBER = len(str(limits.SOUPS))


# Each of Catagolue's symmetries is a group, and a centre in half cells from the middle of the cell (0, 0).
_ON_A_CELL, _ON_TOP_EDGE, _ON_LEFT_EDGE, _ON_A_CORNER = (0, 0), (0, -1), (-1, 0), (-1, -1)
SYMMETRIES = {
    "C1": ("C1", _ON_A_CELL),
    "C2_1": ("C2", _ON_A_CELL),
    "C2_2": ("C2", _ON_TOP_EDGE),
    "C2_4": ("C2", _ON_A_CORNER),
    "C4_1": ("C4", _ON_A_CELL),
    "C4_4": ("C4", _ON_A_CORNER),
    "D2_+1": ("D2_+", _ON_A_CELL),
    "D2_+2": ("D2_+", _ON_TOP_EDGE),
    "D2_x": ("D2_x", _ON_A_CELL),
    "D4_+1": ("D4_+", _ON_A_CELL),
    "D4_+2": ("D4_+", _ON_LEFT_EDGE),
    "D4_+4": ("D4_+", _ON_A_CORNER),
    "D4_x1": ("D4_x", _ON_A_CELL),
    "D4_x4": ("D4_x", _ON_A_CORNER),
    "D8_1": ("D8", _ON_A_CELL),
    "D8_4": ("D8", _ON_A_CORNER),
}


def parse_symmetry(symmetry: str) -> str:
    for name in SYMMETRIES:
        if name.lower() == str(symmetry).strip().lower():
            return name
    raise InputError(f"unknown symmetry {quoted(symmetry)}: expected one of {', '.join(SYMMETRIES)}")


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
        raise InputError(f"a seed must be printable text of at most {_LONGEST_SEED:,} characters, not {quoted(seed)}")


def digests(seeds: Iterable[str]) -> bytes:
    return b"".join([hashlib.sha256(seed.encode()).digest() for seed in seeds])


def _first_places(symmetry: str, x: int, y: int) -> list[Place]:
    """Where a cell of the square goes before the symmetry repeats it. A diagonal mirror takes half the square."""
    if symmetry.startswith("D4_x"):
        return [(x, y)] * (x >= y) + [(y, -symmetry.endswith("4") - x)] * (x <= y)
    return [] if symmetry.startswith(("D2_x", "D8")) and x < y else [(x, y)]


def digest_images(symmetry: str, seed: str) -> Words:
    """For each bit of a digest, the 32 rows of the cells that it makes alive."""
    return _images(symmetry, seed.startswith("l_"))


@cache
def _images(symmetry: str, old_seed: bool) -> Words:
    name, centre = SYMMETRIES[symmetry]
    if symmetry == "C2_2" and old_seed:  # Catagolue lays these soups on their side if the seed begins with l_.
        centre = _ON_LEFT_EDGE
    rows = np.zeros((256, _SIDE), np.uint32)
    for bit in range(256):
        for place in _first_places(symmetry, bit % 16, bit // 16):
            for transform in SUBGROUPS[name][0]:
                x, y = transform.about(centre, *place)
                rows[bit, y - CORNER] |= 1 << (x - CORNER)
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


def soup_rows(seeds: list[str], symmetry: str) -> Words:
    """For each seed, the 32 rows of its soup. The seeds of one call must begin alike."""
    order = _Order()
    bits = np.unpackbits(np.frombuffer(digests(seeds), np.uint8))
    order.count, order.bits = len(seeds), np.packbits(bits, bitorder="little").view("<u4")
    order.images = digest_images(symmetry, seeds[0])
    order.reserve(rows=len(seeds) * _SIDE)
    compiled(overlay_images)(order)
    return order.rows.reshape(-1, _SIDE)
