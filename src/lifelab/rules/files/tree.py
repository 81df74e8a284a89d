"""`@TREE`: a decision tree, which asks for the state of each neighbour in turn and then for the cell's own."""

import re
from dataclasses import dataclass

import numpy as np

from lifelab.base.errors import FormatError, quoted
from lifelab.base.language import Message
from lifelab.geometry.symmetry import IDENTITY, Transform
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.family import MOST_STATES
from lifelab.rules.files.sections import Section
from lifelab.rules.lookup import Around, Definition
from lifelab.rules.tables import CENTRE

# The places of the neighbours, in the order in which a tree asks for them.
_PLACES = {4: (1, 3, 5, 7), 8: (0, 2, 6, 8, 1, 3, 5, 7)}
_SETTING = re.compile(r"(?i)(num_states|num_neighbors|num_nodes)\s*[=:]\s*(\d{1,9})", re.ASCII)
_NODE = re.compile(r"\d{1,9}+(?:[ \t]++\d{1,9}+)*+", re.ASCII)
_SETTINGS = Message("num_states, num_neighbors and num_nodes")


@dataclass(frozen=True, eq=False)
class DecisionTree:
    places: tuple[int, ...]
    children: Indexes  # [node, state]. The root is last
    symmetries: tuple[Transform, ...] = (IDENTITY,)  # A tree declares none.
    seconds_a_miss: float = 0

    @property
    def states(self) -> int:
        return self.children.shape[1]

    @property
    def neighbours(self) -> int:
        return sum(1 << place for place in self.places)

    @property
    def after_emptiness(self) -> int:
        """What becomes of an empty cell in empty space."""
        node = len(self.children) - 1
        for _ in range(len(self.places) + 1):
            node = int(self.children[node, 0])
        return node

    def definition(self, around: Around) -> Definition:
        job = _Descent()
        job.around = around
        job.places = np.array([*self.places, CENTRE])
        job.depth = len(job.places)
        job.children = self.children
        job.states = self.states
        job.root = len(self.children) - 1
        return Definition(descend_tree, job)


class _Descent(Struct):
    around: Around
    places: Integers
    depth: int
    children: Indexes
    states: int
    root: int


@kernel
def descend_tree(job: _Descent) -> None:
    node = job.root
    for level in range(job.depth):
        node = job.children[node * job.states + job.around.cells[job.places[level]]]
    job.around.next_state = node


def read_tree(section: Section) -> DecisionTree:
    settings: dict[str, int] = {}
    numbers = []
    nodes: list[str] = []
    last = section.first_line
    for last, line in section.lines():
        if not nodes and (setting := _SETTING.fullmatch(line)):
            _check_setting(last, setting[1].lower(), int(setting[2]))
            settings[setting[1].lower()] = int(setting[2])
        elif len(settings) < 3:
            raise FormatError(last, Message("{settings} before the first node", settings=_SETTINGS), quoted(line))
        elif _NODE.fullmatch(line) and len(line.split()) == settings["num_states"] + 1:
            numbers.append(last)
            nodes.append(line)
        else:
            raise FormatError(
                last,
                Message("a node's depth and its {settings} children", settings=settings["num_states"]),
                quoted(line),
            )
    if len(settings) < 3:
        raise FormatError(last, _SETTINGS, Message("the end of the tree"))
    if len(nodes) != settings["num_nodes"]:
        raise FormatError(
            last, Message("the {settings:,} nodes of num_nodes", settings=settings["num_nodes"]), f"{len(nodes):,}"
        )
    table = np.fromstring(" ".join(nodes), np.int32, sep=" ").reshape(len(nodes), -1)
    _check_nodes(table[:, 0], table[:, 1:], numbers, settings["num_neighbors"] + 1)
    return DecisionTree(_PLACES[settings["num_neighbors"]], np.ascontiguousarray(table[:, 1:]))


def _check_setting(line: int, name: str, value: int) -> None:
    if name == "num_states" and not 2 <= value <= MOST_STATES:
        raise FormatError(line, Message("from 2 to {most_states} states", most_states=MOST_STATES), str(value))
    if name == "num_neighbors" and value not in _PLACES:
        raise FormatError(line, Message("4 or 8 neighbors"), str(value))
    if name == "num_nodes" and not value:
        raise FormatError(line, Message("at least one node"), "0")


def _check_nodes(depths: Indexes, children: Indexes, lines: list[int], root_depth: int) -> None:
    states = children.shape[1]
    for node in np.flatnonzero((depths < 1) | (depths > root_depth))[:1]:
        raise FormatError(
            lines[node], Message("a depth from 1 to {root_depth}", root_depth=root_depth), str(depths[node])
        )
    is_last = (depths == 1)[:, None]
    for node, state in np.argwhere(is_last & (children >= states))[:1]:
        raise FormatError(
            lines[node], Message("a state from 0 to {states}", states=states - 1), str(children[node, state])
        )
    for node, state in np.argwhere(~is_last & (children >= np.arange(len(depths))[:, None]))[:1]:
        raise FormatError(lines[node], Message("a node that is defined above"), str(children[node, state]))
    for node, state in np.argwhere(~is_last & (depths[children * ~is_last] != depths[:, None] - 1))[:1]:
        child = children[node, state]
        raise FormatError(
            lines[node],
            Message("nodes of depth {depths}", depths=depths[node] - 1),
            Message("node {child}, of depth {depths}", child=child, depths=depths[child]),
        )
    if depths[-1] != root_depth:
        raise FormatError(
            lines[-1],
            Message("the root, of depth {root_depth}, as the last node", root_depth=root_depth),
            Message("depth {depths}", depths=depths[-1]),
        )
