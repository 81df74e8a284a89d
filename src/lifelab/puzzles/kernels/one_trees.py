"""Proving that no tour is shorter, by branch and bound on Held and Karp's 1-trees.

A 1-tree is a spanning tree of all the nodes but 0, with two edges to node 0. Every tour is one, so the lightest
is a lower bound. A penalty on a node's edges changes every tour alike, and penalising the nodes that have more
than two edges raises the bound. Where that is not cutoff, the search splits: with an edge, and without it.
"""

from collections.abc import Iterator

import numpy as np

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.slices import slices
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.puzzles.kernels.local_search import LocalSearch

Edge = tuple[int, int]

# Distances are scaled up to this, so that penalties can be whole numbers and the proof has no rounding.
_SCALED_DISTANCE = 1 << 36
_LARGEST_PENALTY = 1 << 44
# This is added to an edge that is banned, and taken from one that is required.
_FORCING_WEIGHT = 1 << 48
_UNREACHED = 1 << 62
_FULL_RATE = 1 << 30
_ROUNDS_A_BRANCH = 50


class _Ascent(Struct):
    budget: int
    nodes: int
    weight: Integers
    penalty: Integers
    target: int  # This is the weight of the best tour known.
    cutoff: int  # A bound above this proves that the branch has no better tour.
    rounds: int
    rounds_left: int
    rate: int
    bound: int
    best_penalty: Integers
    best_link: Indexes
    # Each node's parent in the tree. Nodes 0 and 1 have none, so their entries hold the two neighbours of node 0.
    link: Indexes
    degree: Integers
    outside_tree: Indexes
    nearest: Integers


def prove(local: LocalSearch) -> Iterator[bool]:
    """Yields False after each slice of work, and ends when `local` has a shortest tour, which may be one found here."""
    distances = local.ring.distance.reshape(local.ring.cities, -1)
    scale = _SCALED_DISTANCE // max(int(distances.max()), 1)
    weights, always_required = _undirected(distances.astype(np.int64) * scale, bool(local.is_symmetric))
    ascent = _Ascent()
    nodes = len(weights)
    ascent.nodes = nodes
    ascent.rounds = 100 + 2 * nodes
    ascent.reserve(link=nodes, best_link=nodes, degree=nodes, outside_tree=nodes, nearest=nodes, best_penalty=nodes)
    branches: list[tuple[list[Edge], list[Edge], Integers]] = [(always_required, [], np.zeros(nodes, np.int64))]
    while branches:
        required, banned, penalty = branches.pop()
        ascent.weight = _biased(weights, required, banned)
        ascent.penalty = penalty.copy()
        ascent.target = local.best_length * scale - _FORCING_WEIGHT * len(required)
        ascent.cutoff = ascent.target - scale
        ascent.bound = -_UNREACHED
        ascent.rounds_left = ascent.rounds
        ascent.rate = _FULL_RATE
        for _ in slices(raise_bound, ascent):
            yield False
        ascent.rounds = _ROUNDS_A_BRANCH
        edges = _edges(ascent.best_link)
        # The local search ran between the slices, and may have found a shorter tour.
        if ascent.bound + _FORCING_WEIGHT * len(required) > (local.best_length - 1) * scale:
            continue
        if (edge := _branching_edge(edges, ascent.weight.reshape(nodes, nodes))) is None:
            local.offer(_tour(edges, len(distances)))
        else:
            penalty = ascent.best_penalty.copy()
            branches += [(required, [*banned, edge], penalty), ([*required, edge], banned, penalty)]


def _undirected(weights: Integers, is_symmetric: bool) -> tuple[Integers, list[Edge]]:
    """With one-way distances, city i is two nodes joined by a required edge: i to arrive at, and N + i to leave."""
    if is_symmetric:
        return weights, []
    banned = np.full_like(weights, _FORCING_WEIGHT)
    return np.block([[banned, weights.T], [weights, banned]]), [(i, len(weights) + i) for i in range(len(weights))]


def _biased(weights: Integers, required: list[Edge], banned: list[Edge]) -> Integers:
    """Weights that force edges into the tree or out of it. A node with two required edges can have no others."""
    biased = weights.copy()
    is_full = np.bincount(np.array(required, np.intp).ravel(), minlength=len(weights)) >= 2
    biased[is_full] = biased[:, is_full] = _FORCING_WEIGHT
    for edges, bias in (banned, _FORCING_WEIGHT), (required, -_FORCING_WEIGHT):
        one, other = np.array(edges, np.intp).reshape(-1, 2).T
        biased[one, other] = biased[other, one] = weights[one, other] + bias
    return biased


def _edges(link: Indexes) -> Indexes:
    return np.stack([[0, 0, *range(2, len(link))], link], axis=1)


def _branching_edge(edges: Indexes, weights: Integers) -> Edge | None:
    """The heaviest edge at the node with the most edges. None if the tree is a tour."""
    degrees = np.bincount(edges.ravel())
    if degrees.max() == 2:
        return None
    choices = edges[(edges == degrees.argmax()).any(axis=1)]
    one, other = choices[weights[choices[:, 0], choices[:, 1]].argmax()].tolist()
    return one, other


def _tour(edges: Indexes, cities: int) -> Indexes:
    neighbours: list[list[int]] = [[] for _ in edges]
    for one, other in edges.tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)
    tour = [0, cities if cities in neighbours[0] else neighbours[0][0]]
    while len(tour) < len(edges):
        one, other = neighbours[tour[-1]]
        tour.append(other if one == tour[-2] else one)
    return np.array([node for node in tour if node < cities], np.int32)


@kernel
def raise_bound(ascent: _Ascent) -> Status:
    """Subgradient ascent, in steps that shrink to about a hundredth over the rounds."""
    for _ in range(ascent.budget):
        bound = _spanning_tree(ascent) + _attach_node_zero(ascent)
        squared_error = 0
        for node in range(ascent.nodes):
            bound -= 2 * ascent.penalty[node]
            squared_error += (ascent.degree[node] - 2) * (ascent.degree[node] - 2)
        if bound > ascent.bound or squared_error == 0:
            ascent.bound = bound
            for node in range(ascent.nodes):
                ascent.best_penalty[node] = ascent.penalty[node]
                ascent.best_link[node] = ascent.link[node]
        ascent.rounds_left -= 1
        if squared_error == 0 or ascent.bound > ascent.cutoff or ascent.rounds_left == 0:
            return Status.DONE
        step = int((ascent.target - ascent.bound) / squared_error * 4 * ascent.rate / _FULL_RATE)
        for node in range(ascent.nodes):
            penalty = ascent.penalty[node] + step * (ascent.degree[node] - 2)
            ascent.penalty[node] = max(-_LARGEST_PENALTY, min(penalty, _LARGEST_PENALTY))
        ascent.rate -= 5 * ascent.rate // ascent.rounds
    return Status.PAUSED


@inline
def _spanning_tree(ascent: _Ascent) -> int:
    """Prim's algorithm from node 1. Returns the tree's weight."""
    nodes, weight, penalty, link = ascent.nodes, ascent.weight, ascent.penalty, ascent.link
    outside_tree, nearest = ascent.outside_tree, ascent.nearest
    for node in range(nodes):
        outside_tree[node] = node + 2
        nearest[node] = _UNREACHED
        ascent.degree[node] = 0
    newest = 1
    total = 0
    for count in range(nodes - 2, 0, -1):
        chosen = 0
        least = _UNREACHED
        row = newest * nodes
        own_penalty = penalty[newest]
        for place in range(count):
            node = outside_tree[place]
            through_newest = weight[row + node] + own_penalty + penalty[node]
            if through_newest < nearest[node]:
                nearest[node] = through_newest
                link[node] = newest
            if nearest[node] < least:
                chosen = place
                least = nearest[node]
        newest = outside_tree[chosen]
        outside_tree[chosen] = outside_tree[count - 1]
        total += least
        ascent.degree[newest] += 1
        ascent.degree[link[newest]] += 1
    return total


@inline
def _attach_node_zero(ascent: _Ascent) -> int:
    total = 0
    taken = 0
    for slot in range(2):
        best = 0
        least = _UNREACHED
        for node in range(1, ascent.nodes):
            if node != taken and ascent.weight[node] + ascent.penalty[node] < least:
                best = node
                least = ascent.weight[node] + ascent.penalty[node]
        ascent.link[slot] = taken = best
        ascent.degree[best] += 1
        total += least + ascent.penalty[0]
    ascent.degree[0] = 2
    return total
