"""The studies that the window runs: the same functions as the command line's, as jobs that show results early."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import lifelab
from lifelab.analysis.analyze import analysis_of
from lifelab.analysis.naming import Names
from lifelab.analysis.result import Analysis
from lifelab.analysis.symmetry_study import SymmetryResult
from lifelab.app.model.copies import Copies, copies_of
from lifelab.app.model.editing import part_of
from lifelab.app.model.events import Post
from lifelab.app.model.game import Game
from lifelab.app.model.history import Snapshot
from lifelab.app.model.jobs import Job, Progress
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.world import World
from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError, notify
from lifelab.censuses.result import CensusResult
from lifelab.censuses.sweep.result import SweepResult
from lifelab.engines.choice import check_threads
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.simulation import Simulation
from lifelab.rules.rule import Rule

_FIRST_LOOK = 8  # generations
_GROWTH = 5  # from one look to the next, so that the early looks add a quarter to the work at most


class RandomBoards(NamedTuple):
    number: int
    size: Size
    edges: Edges
    seed: str


class Laboratory:
    def __init__(self, game: Game, preferences: PreferenceStore, post: Post) -> None:
        self.identification: Job[Analysis] = Job(post)
        self.census: Job[CensusResult] = Job(post)
        self.sweep: Job[SweepResult] = Job(post)
        self.symmetry: Job[SymmetryResult] = Job(post)
        self.copies: Job[Copies] = Job(post)
        self._game = game
        self._preferences = preferences

    def identify(self, selection: Rectangle | None, language: str) -> None:
        """Analyse the field as it is now, or the selected cells alone on the plane."""
        templates = self._preferences.now.templates

        def work(now: Snapshot, progress: Progress[Analysis]) -> Analysis:
            subject = part_of(now.field, selection) if selection else now.field
            names = Names(subject.rule, templates, language)
            most = defaults.MAX_GENERATIONS
            result = analysis_of(subject, now.generation, names, most, progress.stop, progress.report)
            result.to_dict()  # this works out the lazy figures here, and not on the interface thread
            return result

        self._game.read(World.now, lambda now: self.identification.start(partial(work, now)))

    def find_copies(self, area: Rectangle) -> None:
        def start(sample: tuple[Snapshot, Snapshot]) -> None:
            self.copies.start(partial(copies_of, *sample, area))

        self._game.pause()
        self._game.read(lambda world: (world.timeline.origin, world.now()), start)

    def take_census(self, soups: int, symmetry: str, density: float, seed: str | None, language: str) -> None:
        """Of random boards like the open one at this density or, on the plane, of soups with this symmetry."""
        bounds = self._game.universe
        run = partial(
            lifelab.census,
            soups,
            rule=self._game.rule,
            symmetry=defaults.SYMMETRY if bounds else symmetry,
            board=bounds.size if bounds else None,
            edges=bounds.edges if bounds else None,
            density=density if bounds else None,
            seed=seed,
            templates=self._preferences.now.templates,
            language=language,
            threads=_threads(),
        )
        self.census.start(lambda own: run(progress=lambda done: own.report(done, soups), on_result=own.show))

    def sweep_densities(self, boards: RandomBoards, densities: list[float]) -> None:
        self.sweep.start(partial(_sweep, self._game.rule, boards, densities))

    def follow_symmetry(self, generations: int, boards: RandomBoards | None, density: float) -> None:
        """Of random boards at this density, or else of the field from the generation on show."""
        rule = self._game.rule

        def study(
            now: Snapshot, length: int, progress: Progress[SymmetryResult], before: int, total: int
        ) -> SymmetryResult:
            run = partial(
                lifelab.symmetry,
                generations=length,
                threads=_threads(),
                progress=lambda done, _: progress.report(before + done, total),
            )
            if boards:
                return run(
                    soups=boards.number,
                    board=boards.size,
                    edges=boards.edges,
                    density=density,
                    rule=rule,
                    seed=boards.seed,
                )
            return run(Simulation(now.field, generation=now.generation))

        def work(now: Snapshot, progress: Progress[SymmetryResult]) -> SymmetryResult:
            lengths = _looks(generations)
            costs = [(length + 1) * (boards.number if boards else 1) for length in lengths]
            for look, length in enumerate(lengths):
                result = study(now, length, progress, sum(costs[:look]), sum(costs))
                progress.show(result)
            return result

        self._game.read(World.now, lambda now: self.symmetry.start(partial(work, now)))

    def close(self) -> None:
        for job in self.identification, self.census, self.sweep, self.symmetry, self.copies:
            job.stop()


def _sweep(rule: Rule, boards: RandomBoards, densities: list[float], progress: Progress[SweepResult]) -> SweepResult:
    """One density at a time. With one seed, the points are those of a single sweep over them all."""
    run = partial(lifelab.sweep, boards.size, soups=boards.number, rule=rule, edges=boards.edges, seed=boards.seed)
    whole: SweepResult | None = None

    def report(point: int, done: int, _: int) -> None:
        progress.report(point * boards.number + done, len(densities) * boards.number)

    for point, density in enumerate(densities):
        try:
            part = run([density], threads=_threads(), progress=partial(report, point))
        except DoesNotSettleError as refusal:
            if not whole and point == len(densities) - 1:
                raise
            notify("The density {density:g} is left out: {refusal}", density=density, refusal=refusal)
        else:
            whole = replace(whole, points=whole.points + part.points) if whole else part
            progress.show(whole)
    assert whole, "the last refusal is raised otherwise"
    return whole


def _looks(generations: int) -> list[int]:
    """The lengths of ever longer studies, which end with the whole."""
    shorter = generations // _GROWTH
    return [*_looks(shorter), generations] if shorter >= _FIRST_LOOK else [generations]


def _threads() -> int:
    """One core is left to the window."""
    return max(1, check_threads(None) - 1)
