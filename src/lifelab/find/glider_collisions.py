"""Glider collisions, and what a census finds that each of them leaves."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from math import lcm
from time import monotonic
from typing import Any

import numpy as np

from lifelab.analysis.usual_names import usual_name
from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.base.limits import SOUPS
from lifelab.engines.choice import check_threads
from lifelab.find import limits
from lifelab.find.glider_courses import Gliders, cells_of, drawn_back, pairs, require_gliders, triples
from lifelab.find.results import Outcome
from lifelab.find.solving import deadline_after
from lifelab.formats.apgcode import canonical_body
from lifelab.geometry.symmetry import SQUARE
from lifelab.patterns.board import Board
from lifelab.patterns.loading import load
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

_COLLISIONS_A_REPORT = 1000
_GENERATIONS_TO_SPARE = 256


@dataclass(frozen=True, slots=True)
class Collision:
    """Gliders just before they meet, and the objects that they leave, by code. A figure that is not known is None."""

    rle: str
    final_census: dict[str, int] | None
    lifespan: int | None

    @property
    def pattern(self) -> Pattern:
        return Pattern.from_rle(self.rle)


@dataclass(frozen=True, slots=True)
class Collisions:
    """The quickest come first. To iterate gives their patterns, so this can be a census's `starts`."""

    rule: Rule
    gliders: int
    collisions: tuple[Collision, ...]
    names: Mapping[str, str]  # These are the names of the codes in the censuses.
    is_complete: bool  # It is false if the time ran out.

    @property
    def outcome(self) -> Outcome:
        return Outcome.FOUND if self.collisions else Outcome.NONE if self.is_complete else Outcome.NOT_DECIDED

    @property
    def count(self) -> int:
        return len(self.collisions)

    def __len__(self) -> int:
        return len(self.collisions)

    def __iter__(self) -> Iterator[Pattern]:
        return (collision.pattern for collision in self.collisions)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": str(self.outcome),
            "rule": str(self.rule),
            "gliders": self.gliders,
            "complete": self.is_complete,
            "count": self.count,
            "collisions": [
                {
                    "rle": each.rle,
                    "final_census": each.final_census,
                    "lifespan": each.lifespan,
                }
                for each in self.collisions
            ],
            "names": dict(self.names),
        }


def collisions(
    gliders: int = 2,
    *,
    making: Pattern | FilePath | None = None,
    within: int | None = None,
    rule: Rule | str = defaults.RULE,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Collisions:
    """Every collision of two gliders, or of three, once however it is turned or mirrored.

    A third glider joins at most `within` generations after the first two meet. `making` keeps the collisions that
    leave just that pattern, or `"nothing"`. `progress` is called with the number of collisions that have been run.
    """
    gliders = whole_number(Message("the number of gliders"), gliders, 2, limits.GLIDERS)
    within = limits.USUAL_THIRD_GLIDER_DELAY if within is None else within
    within = whole_number(Message("the third glider's delay"), within, 0, limits.THIRD_GLIDER_DELAY)
    deadline = deadline_after(timeout)
    rule = Rule.parse(rule)
    require_gliders(rule)
    threads = check_threads(threads)
    goal = None if making is None else _Goal(making, rule)
    batches = [pairs(rule)] if gliders == 2 else triples(rule, within)
    rles = (rle for batch in batches for rle in _as_rles(drawn_back(batch), rule))
    found = []
    is_complete = True
    with closing(_settled(rles, rule, threads)) as settled:
        for done, collision in enumerate(settled):
            if monotonic() >= deadline:
                is_complete = False
                break
            if goal is None or goal.is_made_by(collision):
                found.append(collision)
            if progress and done and done % _COLLISIONS_A_REPORT == 0:
                progress(done)
    found.sort(key=lambda collision: (collision.lifespan is None, collision.lifespan))
    codes = sorted({code for collision in found for code in collision.final_census or ()})
    names = {code: name for code in codes if (name := usual_name(code, rule))}
    return Collisions(rule, gliders, tuple(found), names, is_complete)


def _settled(rles: Iterator[str], rule: Rule, threads: int) -> Generator[Collision, None, None]:
    """Each start with what it leaves, in order. Only the census's workers are used, as no totals are wanted."""
    # The other searches need not wait for these imports.
    from lifelab.censuses.devices import Device
    from lifelab.censuses.plan import make_plan
    from lifelab.censuses.starts.given import Given, Start
    from lifelab.censuses.tally import Tally
    from lifelab.censuses.threads import Threads

    plan = make_plan(
        soups=SOUPS,
        seed=None,
        rule=rule,
        symmetry=defaults.SYMMETRY,
        board=None,
        density=None,
        edges=None,
        max_generations=defaults.MAX_GENERATIONS,
        lifespans=False,
        records=True,
        starts=True,
        keep_going=True,
    )
    with closing(Threads(plan, Device.CPU, threads)) as runner:
        interruptibly(runner.start().result)
        pending: deque[tuple[list[str], Future[Tally]]] = deque()
        while (batch := list(islice(rles, runner.batch_size))) or pending:
            if batch:
                runs = [Start(rle.rpartition("rule = ")[2].partition("\n")[2].rstrip("!\n")) for rle in batch]
                pending.append((batch, runner.submit(Given(0, runs))))
            if not batch or len(pending) > 2 * threads:
                batch, future = pending.popleft()
                records = interruptibly(future.result).records
                for number, rle in enumerate(batch):
                    record = records[number]
                    yield Collision(rle, None if record.unresolved else dict(record.census), record.lifespan)


class _Goal:
    """What a collision is to leave. A pattern that is still changing stands for what it leaves itself."""

    def __init__(self, making: Pattern | FilePath, rule: Rule) -> None:
        self._census: Mapping[str, int] = {}
        self._arrangements: set[str] | None = None
        if isinstance(making, str) and making.strip().lower() == "nothing":
            return
        given = making if isinstance(making, Pattern | Board) else load(making)
        given.configuration.require_plain(Message("a search"))
        pattern = Pattern.from_array(given.to_array(), rule=rule)
        if not pattern.population:
            return
        (record,) = _settled(iter([pattern.to_rle()]), rule, 1)
        if record.lifespan is None or record.final_census is None:
            raise InputError("the pattern to be made does not settle, so no collision can be compared with it")
        self._census = census = record.final_census
        # Several objects must also lie as they do in the pattern, unless some of them move.
        if sum(census.values()) > 1 and all(code.startswith(("xs", "xp")) for code in census):
            period = lcm(*(int(code[2:].partition("_")[0]) for code in census if code.startswith("xp")))
            self._arrangements = {_ash_of(pattern, record.lifespan + phase) for phase in range(period)}

    def is_made_by(self, collision: Collision) -> bool:
        if collision.final_census != self._census or collision.lifespan is None:
            return False
        return not self._arrangements or _ash_of(collision.pattern, collision.lifespan) in self._arrangements


def _ash_of(pattern: Pattern, lifespan: int) -> str:
    """A lifespan ends when the population repeats, which may be a little before the cells do."""
    return canonical_body([list(pattern.advance(lifespan + _GENERATIONS_TO_SPARE).cells())], SQUARE)


def _as_rles(batch: Gliders, rule: Rule) -> Iterator[str]:
    """They are spelled all at once, as making a `Pattern` of each would take longer than running it."""
    if not len(batch):
        return
    cells = cells_of(batch)
    cells -= cells.min(axis=1, keepdims=True)
    ys, xs = np.divmod(np.sort((cells[..., 1] << 16) | cells[..., 0], axis=1), 1 << 16)
    new_lines = np.diff(ys, axis=1, prepend=0)
    gaps = np.where(new_lines > 0, xs, np.diff(xs, axis=1, prepend=-1) - 1)
    lengths = range(2, cells.max() + 1)
    line_ends, blanks = (np.array(["", sign, *(f"{run}{sign}" for run in lengths)], object) for sign in "$b")
    runs = (line_ends[new_lines] + blanks[gaps]).tolist()
    for before_each, (width, height) in zip(runs, (cells.max(axis=1) + 1).tolist(), strict=True):
        body = ("o".join(before_each) + "o").replace("ooo", "3o").replace("oo", "2o")
        yield f"x = {width}, y = {height}, rule = {rule}\n{body}!\n"
