"""The numbered nodes of a macrocell file, read into a tree and written from one, many at a time.

A node is a square of side 2**level: `level nw ne sw se`. Its quarters are earlier nodes, or states at level 1.
A two-state file draws its squares of level 3 instead, as in `.*$..*$***$`.
"""

import re
from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.cells.interface import Cells
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, MIDDLE_Y, assembled, states_in, taken_apart
from lifelab.cells.quadtree.tree import Tree, merged
from lifelab.cells.states import split_states
from lifelab.cells.strips import EMPTY, Strips

_DRAWN_LEVEL = 3
_DRAWN_SIDE = 8
_CHARACTERS_AT_ONCE = 1 << 21
_NODES_AT_ONCE = 1 << 16
_NUMBERS = r"\d{1,9}(?:[ \t]+\d{1,9}){4}"
_DRAWING = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_EXPECTED = Message("a level and four nodes, or 8x8 cells drawn with . * and $")
_LINES = re.compile(rf"(?:[ \t]*+(?:{_NUMBERS}|#.*|{_DRAWING})?[ \t]*+(?:\n|\Z))*+", re.ASCII)
_ROW_TEXTS = np.array([f"{row:08b}"[::-1].rstrip("0").translate({48: ".", 49: "*"}) for row in range(256)], object)


class Nodes(NamedTuple):
    """Each array has an element for each node, after one for the empty node."""

    levels: NDArray[np.int32]
    quarters: NDArray[np.int32]
    drawings: NDArray[np.uint8]  # [node, y]. Bit x is a cell
    lines: NDArray[np.int32]


def read_nodes(text: str) -> Nodes:
    """Lines that start with # are passed over."""
    parts = [_parse("0 0 0 0 0", 0)]
    start = 0
    line = 1
    count = 0
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_AT_ONCE) + 1 or len(text)
        parts.append(_parse(text[start:end], line))
        start, line, count = end, line + text.count("\n", start, end), count + len(parts[-1].levels)
        if count > limits.TREE_NODES:
            raise InputError(
                "the pattern has more nodes than the limit of {tree_nodes:,}", tree_nodes=limits.TREE_NODES
            )
    nodes = Nodes(*map(np.concatenate, zip(*parts, strict=True)))
    _check(nodes)
    return nodes


def unused_nodes(nodes: Nodes) -> NDArray[np.intp]:
    """The nodes that are part of no other node."""
    is_used = np.zeros(len(nodes.levels), np.bool_)
    is_used[0] = is_used[nodes.quarters[nodes.levels > 1]] = True
    return np.flatnonzero(~is_used)


def cells_of(nodes: Nodes, root: int) -> Cells:
    """The root's south-east quarter starts at (0, 1)."""
    if not root:
        return EMPTY
    top = int(nodes.levels[root])
    order = np.argsort(nodes.levels, kind="stable")
    starts = np.searchsorted(nodes.levels[order], range(top + 2))
    places = np.zeros(len(order), np.int32)  # of each node in its level, where 0 is the empty one
    places[order[1:]] = (np.arange(len(order)) - starts[nodes.levels[order]] + 1)[1:]
    members = [np.append(0, order[starts[level] : starts[level + 1]]) for level in range(top + 1)]
    states = nodes.quarters[members[1]].astype(np.uint8).reshape(-1, 2, 2)
    for level in range(2, min(top, _DRAWN_LEVEL) + 1):
        states = assembled(states[places[nodes.quarters[members[level]]]])
    if top >= _DRAWN_LEVEL:
        states |= np.unpackbits(nodes.drawings[members[_DRAWN_LEVEL], :, None], axis=-1, bitorder="little")
    levels = [places[nodes.quarters[level]] for level in members[LEAF_LEVEL:]]
    if top <= LEAF_LEVEL:
        grid = (assembled(states[levels[0]]) if levels else states)[places[root]]
        ys, xs = np.nonzero(grid)
        return Strips.from_points(xs - len(grid) // 2, ys - len(grid) // 2 + MIDDLE_Y, grid[ys, xs])
    planes = [np.packbits(plane, axis=-1, bitorder="little") for plane in (states != 0, *split_states(states))]
    leaves = np.stack([assembled(plane[levels[0]]).view("<u2")[..., 0] for plane in planes], axis=1)
    return merged(Tree(leaves, tuple(levels[1:]), int(places[root])))


def write_nodes(tree: Tree, *, has_states: bool) -> Iterator[str]:
    """The nodes are written level by level. So the root is last, and a file that is cut off has unused nodes."""
    tree = tree.canonical
    if not tree.root:
        return
    if has_states:
        squares = states_in(tree.leaves)
        levels = list(tree.levels)
        while squares.shape[1] > 2:
            squares, quarters = taken_apart(squares)
            levels.insert(0, quarters)
        yield from _numbered(1, squares.reshape(-1, 4)[1:])
    else:
        squares, quarters = taken_apart(tree.leaves[:, 0].astype("<u2").view(np.uint8).reshape(-1, LEAF, 2))
        levels = [quarters, *tree.levels]
        for start in range(1, len(squares), _NODES_AT_ONCE):
            rows = _ROW_TEXTS[squares[start : start + _NODES_AT_ONCE, :, 0]].tolist()
            yield "".join(["$".join(row).rstrip("$") + "$\n" for row in rows])
    earlier = 0
    count = len(squares) - 1
    for level, quarters in enumerate(levels, start=tree.level - len(levels) + 1):
        yield from _numbered(level, np.where(quarters, quarters + earlier, 0)[1:])
        earlier = earlier + count
        count = len(quarters) - 1


def _parse(text: str, first_line: int) -> Nodes:
    if (good := _LINES.match(text)) and good.end() < len(text):
        found = text[good.end() :].partition("\n")[0].strip()
        raise FormatError(first_line + text.count("\n", 0, good.end()), _EXPECTED, quoted(found))
    lines = [line.strip() for line in text.split("\n")]
    firsts = np.array([line[:1] for line in lines], "U1")
    is_drawn, is_node = np.isin(firsts, [*".*$"]), ~np.isin(firsts, ["", "#"])
    numbers = np.zeros((len(lines), 5), np.int32)
    listed = " ".join(compress(lines, is_node & ~is_drawn))
    numbers[is_node & ~is_drawn] = np.fromstring(listed, np.int32, sep=" ").reshape(-1, 5)
    numbers[is_drawn, 0] = _DRAWN_LEVEL
    drawings = np.zeros((len(lines), _DRAWN_SIDE), np.uint8)
    drawings[is_drawn] = _drawings(list(compress(lines, is_drawn)))
    line_numbers = (first_line + np.flatnonzero(is_node)).astype(np.int32)
    return Nodes(numbers[is_node, 0], numbers[is_node, 1:], drawings[is_node], line_numbers)


def _drawings(lines: list[str]) -> NDArray[np.uint8]:
    symbols = np.frombuffer("".join([f"\n{line}" for line in lines]).encode(), np.uint8)
    is_start = symbols == ord("\n")
    stars = np.flatnonzero(symbols == ord("*"))
    is_break = is_start | (symbols == ord("$"))
    rows, owners = (np.cumsum(marks, dtype=np.int32)[stars] - 1 for marks in (is_break, is_start))
    breaks = np.flatnonzero(is_break)
    first_rows = np.flatnonzero(is_start[breaks])
    cells = np.zeros((len(lines), _DRAWN_SIDE, _DRAWN_SIDE), np.uint8)
    cells[owners, rows - first_rows[owners], stars - breaks[rows] - 1] = 1
    return np.packbits(cells, axis=-1, bitorder="little")[..., 0]


def _check(nodes: Nodes) -> None:
    levels = nodes.levels
    quarters = nodes.quarters
    lines = nodes.lines
    for node in np.flatnonzero((levels < 1) | (levels > limits.TREE_LEVEL))[1:2]:
        raise FormatError(
            int(lines[node]),
            Message("a level from 1 to the limit of {tree_level:,}", tree_level=limits.TREE_LEVEL),
            str(levels[node]),
        )
    is_link = (levels > 1)[:, None] & (quarters != 0)
    for node, quarter in np.argwhere(is_link & (quarters >= np.arange(len(levels))[:, None]))[:1]:
        raise InputError(
            "line {lines} uses node {quarters}, which is not defined before it",
            lines=lines[node],
            quarters=quarters[node, quarter],
        )
    for node, quarter in np.argwhere(is_link & (levels[quarters * is_link] != levels[:, None] - 1))[:1]:
        part = quarters[node, quarter]
        found = Message("node {part}, of level {levels}", part=part, levels=levels[part])
        raise FormatError(int(lines[node]), Message("nodes of level {levels}", levels=levels[node] - 1), found)


def _numbered(level: int, quarters: NDArray[Any]) -> Iterator[str]:
    for start in range(0, len(quarters), _NODES_AT_ONCE):
        some = quarters[start : start + _NODES_AT_ONCE]
        yield f"{level} %d %d %d %d\n" * len(some) % tuple(some.ravel().tolist())
