"""Golly's macrocell format, which lists a pattern's distinct squares. It is read and written as a tree."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError, notify, quoted
from lifelab.base.language import Message
from lifelab.cells.configuration import compact
from lifelab.cells.quadtree.tree import Tree, level_round
from lifelab.formats.document import Document, Notes
from lifelab.formats.macrocell_nodes import Nodes, cells_of, read_nodes, unused_nodes, write_nodes
from lifelab.formats.rle import cells_under, states_of
from lifelab.formats.stated_rules import stated_rule
from lifelab.geometry.universes import split_suffix
from lifelab.rules.rule import LIFE, Rule

MARK = r"\[M2\]"

_REMARK = re.compile(r"#(FRAMES|FRAME|[A-Za-z]?)(.*)")
_NUMBERS = {"G": r"\d{1,4000}", "FRAME": r"\d+ +\d{1,9}", "FRAMES": r"\d+ +\d{1,4000}( .*)?"}


def read_macrocell(text: str, rule: Rule | None = None) -> Document:
    """The text starts at its mark, perhaps after blank lines and comments. `rule` is the user's."""
    text = re.sub(f"(?i){MARK}", "#M", text, count=1)
    remarks = _remarks(text)
    stated = stated_rule(found[0] for found in _REMARK.finditer(text))
    own_rule, bounds = split_suffix(stated or remarks.get("R", [""])[-1].strip())
    states = max(rule.states, states_of(own_rule)) if rule else Rule.parse(own_rule or LIFE).states
    nodes = read_nodes(text)
    _check_states(nodes, states)
    root, generation = _root(nodes, remarks)
    name, author = (remarks.get(mark, [""])[0].strip() for mark in "NO")
    comments = tuple(line.removeprefix(" ").rstrip() for mark in ("C", "D", "") for line in remarks.get(mark, []))
    cells = compact(cells_under(rule, cells_of(nodes, root), own_rule))
    notes = Notes(name, author, comments)
    return Document(cells, own_rule, is_placed=True, generation=generation, notes=notes).within(bounds)


def write_macrocell(document: Document) -> Iterator[str]:
    tree = Tree.of(document.store)
    if level_round(tree.box) > limits.TREE_LEVEL:
        raise InputError(
            "the pattern is wider than the limit of 2^{tree_level} cells for a macrocell file",
            tree_level=limits.TREE_LEVEL,
        )
    lines = [
        "[M2] (lifelab)",
        f"#R {document.written_rule}",
        *[f"#G {document.generation}"] * bool(document.generation),
    ]
    yield "\n".join([*lines, *document.notes.lines("#N ", "#O ", "#C "), ""])
    # Golly draws its leaves only in the rules that its two-state algorithms run.
    yield from write_nodes(tree, has_states=not document.parsed_rule.is_binary)


def _remarks(text: str) -> dict[str, list[str]]:
    """What follows each mark, such as the R of `#R`. A word that merely starts with one is a comment."""
    remarks: dict[str, list[str]] = {}
    for found in _REMARK.finditer(text):
        mark, rest = found.groups()
        if mark != "M" and re.match(r"[a-z]{2}", rest) and not (mark == "R" and "/" in rest):
            mark, rest = "", mark + rest
        if (mark := mark.upper()) in _NUMBERS and not re.fullmatch(_NUMBERS[mark], rest.strip(), re.ASCII):
            line = text.count("\n", 0, found.start()) + 1
            raise FormatError(line, Message("a whole number after #{mark}", mark=mark), quoted(rest.strip()))
        remarks.setdefault(mark, []).append(rest.strip() if mark in _NUMBERS else rest)
    return remarks


def _root(nodes: Nodes, remarks: dict[str, list[str]]) -> tuple[int, int]:
    """The number of the root node, and its generation."""
    last = len(nodes.levels) - 1
    if "FRAME" in remarks and "FRAMES" in remarks:
        generation, root = (remarks[mark][0].split()[1] for mark in ("FRAMES", "FRAME"))
        if int(root) > last:
            raise InputError("the first frame is node {root}, which is not defined", root=quoted(root))
        notify("The file is a timeline, and its first frame is taken.")
        return int(root), int(generation)
    if len(unused := unused_nodes(nodes)) > 1:
        raise InputError(
            "the file seems to be cut off: the node on line {lines} is no part of the last one",
            lines=nodes.lines[unused[0]],
        )
    return last, int(remarks.get("G", ["0"])[-1])


def _check_states(nodes: Nodes, states: int) -> None:
    for node, quarter in np.argwhere((nodes.levels == 1)[:, None] & (nodes.quarters >= states))[:1]:
        raise FormatError(
            int(nodes.lines[node]),
            Message("the states 0 to {states}", states=states - 1),
            Message("state {quarters}", quarters=nodes.quarters[node, quarter]),
        )
